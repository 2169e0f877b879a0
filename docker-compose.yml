# First run `node infra/make-env.js`, which writes the secrets. See docs/deployment.md.
name: skillplane

x-environment: &environment
  NATS_URL: nats://services:${NATS_SERVICES_PASSWORD:?run node infra/make-env.js}@nats:4222
  DATABASE_URL: postgres://skillplane:${POSTGRES_PASSWORD:?run node infra/make-env.js}@postgres:5432/skillplane
  SKILLPLANE_METRICS_TOKEN: ${SKILLPLANE_METRICS_TOKEN:?run node infra/make-env.js}

x-dependencies: &dependencies
  nats: { condition: service_healthy }
  postgres: { condition: service_healthy }
  eventstore: { condition: service_healthy, required: false }

# The image brings the health check and the encoder's model.
x-service: &service
  build: { context: ., dockerfile: infra/Dockerfile }
  environment: *environment
  # Any other setting, such as company login. The later file wins, and `environment` over both.
  env_file: [{ path: infra/compose/defaults.env }, { path: skillplane.env, required: false }]
  depends_on: *dependencies
  restart: unless-stopped
  stop_grace_period: 25s
  read_only: true
  tmpfs: ["/tmp", "/data:uid=1000,gid=1000,mode=0700"]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-probing: &probing
  interval: 5s
  timeout: 3s
  start_period: 60s

services:
  gateway:
    <<: *service
    command: [serve, --only, gateway, --host, 0.0.0.0]
    ports: ["127.0.0.1:4280:4280"]

  registry:
    <<: *service
    command: [serve, --only, registry, --host, 0.0.0.0]
    environment:
      <<: *environment
      SKILLPLANE_ADMIN_TOKEN: ${SKILLPLANE_ADMIN_TOKEN:?run node infra/make-env.js}

  packaging:
    <<: *service
    command: [serve, --only, packaging, --host, 0.0.0.0]

  selection:
    <<: *service
    command: [serve, --only, selection, --host, 0.0.0.0]

  calibration:
    <<: *service
    command: [serve, --only, calibration, --host, 0.0.0.0]
    environment:
      <<: *environment
      REDIS_URL: redis://:${REDIS_PASSWORD:?run node infra/make-env.js}@redis:6379
    depends_on:
      <<: *dependencies
      redis: { condition: service_healthy }

  nats:
    image: nats:2.10-alpine
    command: [--config, /etc/nats/skillplane.conf, --store_dir, /data, --http_port, "8222"]
    environment:
      NATS_SERVICES_PASSWORD: ${NATS_SERVICES_PASSWORD:?run node infra/make-env.js}
      NATS_RUNTIME_DEFAULT_PASSWORD: ${NATS_RUNTIME_DEFAULT_PASSWORD:?run node infra/make-env.js}
    ports: ["127.0.0.1:4222:4222"]
    volumes: ["./infra/nats.conf:/etc/nats/skillplane.conf:ro", "nats:/data"]
    healthcheck:
      <<: *probing
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8222/healthz"]
    restart: unless-stopped

  postgres:
    image: postgres:15-alpine
    command: [postgres, -c, max_connections=300]
    environment:
      POSTGRES_USER: skillplane
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?run node infra/make-env.js}
    volumes: ["postgres:/var/lib/postgresql/data"]
    shm_size: 256m
    healthcheck:
      <<: *probing
      # Over TCP, since the temporary server of a first start listens only on its socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, skillplane]
    restart: unless-stopped

  redis:
    image: redis:7-alpine
    command:
      - redis-server
      - --appendonly
      - "yes"
      - --maxmemory-policy
      - noeviction
      - --requirepass
      - ${REDIS_PASSWORD:?run node infra/make-env.js}
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?run node infra/make-env.js}
    volumes: ["redis:/data"]
    healthcheck:
      <<: *probing
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
    restart: unless-stopped

  eventstore:
    profiles: [eventstore]
    image: eventstore/eventstore:24.10
    environment:
      # It has passwords only together with TLS, so here the unpublished port is its one guard.
      EVENTSTORE_INSECURE: "true"
      EVENTSTORE_TELEMETRY_OPTOUT: "true"
    volumes: ["eventstore:/var/lib/eventstore"]
    healthcheck:
      <<: *probing
      test: [CMD, curl, --fail, --silent, "http://127.0.0.1:2113/health/live"]
    restart: unless-stopped

  collector:
    profiles: [observability]
    image: otel/opentelemetry-collector:0.135.0
    environment:
      COLLECTOR_HOST: 0.0.0.0
      TRACE_STORE_URL: http://jaeger:4318
    volumes: ["./infra/otel-collector.yml:/etc/otelcol/config.yaml:ro"]
    restart: unless-stopped

  jaeger:
    profiles: [observability]
    image: jaegertracing/jaeger:2.10.0
    environment:
      JAEGER_LISTEN_HOST: 0.0.0.0
    restart: unless-stopped

  prometheus:
    profiles: [observability]
    image: prom/prometheus:v3.5.0
    secrets: [metrics-token]
    volumes:
      - ./infra/compose/prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - ./infra/prometheus/alerts.yml:/etc/prometheus/alerts.yml:ro
      - prometheus:/prometheus
    healthcheck:
      <<: *probing
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:9090/-/ready"]
    restart: unless-stopped

  grafana:
    profiles: [observability]
    image: grafana/grafana:12.1.1
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?run node infra/make-env.js}
      GF_ANALYTICS_REPORTING_ENABLED: "false"
    volumes:
      - ./infra/compose/grafana-datasources.yml:/etc/grafana/provisioning/datasources/skillplane.yml:ro
      - ./infra/compose/grafana-dashboards.yml:/etc/grafana/provisioning/dashboards/skillplane.yml:ro
      - ./infra/grafana:/etc/grafana/dashboards:ro
      - grafana:/var/lib/grafana
    healthcheck:
      <<: *probing
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:3000/api/health"]
    restart: unless-stopped

secrets:
  metrics-token: { environment: SKILLPLANE_METRICS_TOKEN }

volumes:
  nats:
  postgres:
  redis:
  eventstore:
  prometheus:
  grafana:
