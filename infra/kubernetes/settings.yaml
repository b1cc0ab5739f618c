# Put your own servers here. docs/configuration.md has the variables for TLS and SASL.
apiVersion: v1
kind: ConfigMap
metadata:
  name: shop
data:
  KAFKA_BROKERS: kafka:9092
  SCHEMA_REGISTRY_URL: http://schema-registry:8081
