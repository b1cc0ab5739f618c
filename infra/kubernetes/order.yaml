apiVersion: apps/v1
kind: Deployment
metadata:
  name: order
  labels: { app.kubernetes.io/name: order }
spec:
  replicas: 2
  selector:
    matchLabels: { app.kubernetes.io/name: order }
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  template:
    metadata:
      labels: { app.kubernetes.io/name: order }
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      # The 5 s of preStop, the 25 s that the service gives itself, and a margin.
      terminationGracePeriodSeconds: 35
      containers:
        - name: order
          image: quadrille-shop/order:0.1.0
          ports: [{ name: http, containerPort: 8080 }]
          envFrom: [{ configMapRef: { name: shop } }]
          env:
            - name: DATABASE_URL
              valueFrom: { secretKeyRef: { name: order, key: database-url } }
            - name: API_TOKEN
              valueFrom: { secretKeyRef: { name: order, key: api-token } }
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
  name: order
  labels: { app.kubernetes.io/name: order }
spec:
  selector: { app.kubernetes.io/name: order }
  ports: [{ name: http, port: 80, targetPort: http }]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: order
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app.kubernetes.io/name: order }
