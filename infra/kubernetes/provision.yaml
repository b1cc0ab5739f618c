# Creates topics and registers schemas. Each service migrates its own database as it starts.
apiVersion: batch/v1
kind: Job
metadata:
  name: provision
spec:
  # A Job cannot be changed, so it makes way for the next release's.
  ttlSecondsAfterFinished: 60
  template:
    spec:
      restartPolicy: OnFailure
      automountServiceAccountToken: false
      enableServiceLinks: false
      containers:
        - name: provision
          image: quadrille-shop/tools:0.1.0
          command: [node, '.', provision]
          envFrom: [{ configMapRef: { name: shop } }]
          resources:
            requests: { cpu: 100m, memory: 256Mi }
            limits: { memory: 512Mi }
          securityContext:
            runAsNonRoot: true
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
            seccompProfile: { type: RuntimeDefault }
