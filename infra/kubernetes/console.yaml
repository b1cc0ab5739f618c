apiVersion: apps/v1
kind: Deployment
metadata:
  name: console
  labels: { app.kubernetes.io/name: console }
spec:
  replicas: 1
  selector:
    matchLabels: { app.kubernetes.io/name: console }
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  template:
    metadata:
      labels: { app.kubernetes.io/name: console }
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      # The 5 s of preStop, the 25 s that the service gives itself, and a margin.
      terminationGracePeriodSeconds: 35
      containers:
        - name: console
          image: quadrille-shop/console:0.1.0
          ports: [{ name: http, containerPort: 8080 }]
          envFrom: [{ configMapRef: { name: shop } }]
          env:
            - name: DATABASE_URL
              valueFrom: { secretKeyRef: { name: console, key: database-url } }
            - name: API_TOKEN
              valueFrom: { secretKeyRef: { name: console, key: api-token } }
            - name: READ_ONLY_TOKEN
              valueFrom: { secretKeyRef: { name: console, key: read-only-token, optional: true } }
          # /readyz holds a rollout until work flows. After that it must not gate traffic: in a Kafka
          # outage it fails on every pod at once, while the routes still work.
          startupProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 2
            failureThreshold: 300
          readinessProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 5
            timeoutSeconds: 3
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
            failureThreshold: 6
          lifecycle:
            # Requests keep coming until every node has heard that the pod is going.
            preStop: { exec: { command: [sleep, '5'] } }
          resources:
            requests: { cpu: 250m, memory: 256Mi }
            limits: { memory: 1Gi }
          securityContext:
            runAsNonRoot: true
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
            seccompProfile: { type: RuntimeDefault }
---
apiVersion: v1
kind: Service
metadata:
  name: console
  labels: { app.kubernetes.io/name: console }
spec:
  selector: { app.kubernetes.io/name: console }
  ports: [{ name: http, port: 80, targetPort: http }]
