global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - alerts.yml

scrape_configs:
  # The alerts and the dashboard select by this name.
  - job_name: skillplane
    authorization:
      # A file beside this one that holds the value of SKILLPLANE_METRICS_TOKEN.
      credentials_file: metrics-token
    static_configs:
      # One target for each `skillplane serve` process. Do not scrape through a load balancer.
      - targets: ["127.0.0.1:4280"]
