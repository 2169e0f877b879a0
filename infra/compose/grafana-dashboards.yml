apiVersion: 1
providers:
  - name: Skillplane
    type: file
    options:
      path: /etc/grafana/dashboards
