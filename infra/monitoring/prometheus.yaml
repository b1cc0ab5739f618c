# For compose.yaml.
global:
  scrape_interval: 10s
  evaluation_interval: 10s

rule_files: [alerts.yaml]

scrape_configs:
  - job_name: quadrille
    authorization:
      credentials_file: /tmp/api-token
    static_configs:
      - targets: ['order:8080', 'inventory:8080', 'payment:8080', 'points:8080', 'console:8080']
