apiVersion: apps/v1
kind: Deployment
metadata:
  name: payment
  labels: { app.kubernetes.io/name: payment }
spec:
  replicas: 2
  selector:
    matchLabels: { app.kubernetes.io/name: payment }
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  template:
    metadata:
      labels: { app.kubernetes.io/name: payment }
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      # The 5 s of preStop, the 25 s that the service gives itself, and a margin.
      terminationGracePeriodSeconds: 35
      containers:
        - name: payment
          image: quadrille-shop/payment:0.1.0
          ports: [{ name: http, containerPort: 8080 }]
          envFrom: [{ configMapRef: { name: shop } }]
          env:
            - name: DATABASE_URL
              valueFrom: { secretKeyRef: { name: payment, key: database-url } }
            - name: API_TOKEN
              valueFrom: { secretKeyRef: { name: payment, key: api-token } }
            - name: GATEWAY_URL
              value: https://gateway.example
            - name: GATEWAY_TOKEN
              valueFrom: { secretKeyRef: { name: payment, key: gateway-token } }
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
  name: payment
  labels: { app.kubernetes.io/name: payment }
spec:
  selector: { app.kubernetes.io/name: payment }
  ports: [{ name: http, port: 80, targetPort: http }]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: payment
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app.kubernetes.io/name: payment }
