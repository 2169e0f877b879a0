global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - alerts.yml

scrape_configs:
  - job_name: skillplane
    authorization:
      credentials_file: /run/secrets/metrics-token
    # Compose's DNS gives an address for each replica.
    dns_sd_configs:
      - names: [gateway, registry, packaging, selection, calibration]
        type: A
        port: 4280
        refresh_interval: 10s
