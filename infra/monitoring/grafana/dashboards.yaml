apiVersion: 1
providers:
  - name: quadrille
    options:
      path: /etc/grafana/dashboards
