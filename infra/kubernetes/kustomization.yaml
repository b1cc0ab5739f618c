# Kafka, the registry, Postgres and each workload's Secret are yours to provide. See docs/deployment.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - settings.yaml
  - provision.yaml
  - order.yaml
  - inventory.yaml
  - payment.yaml
  - points.yaml
  - console.yaml
