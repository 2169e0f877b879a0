# An OpenTelemetry Collector that takes Skillplane's spans and passes them to a trace store, such
# as Jaeger or Tempo. Set TRACE_STORE_URL to the store's OTLP/HTTP address.
receivers:
  otlp:
    protocols:
      # In a container, set COLLECTOR_HOST to 0.0.0.0.
      grpc:
        endpoint: ${env:COLLECTOR_HOST:-127.0.0.1}:4317
      http:
        endpoint: ${env:COLLECTOR_HOST:-127.0.0.1}:4318

processors:
  memory_limiter:
    check_interval: 1s
    limit_mib: 400
  batch: {}

exporters:
  otlphttp:
    endpoint: ${env:TRACE_STORE_URL}

service:
  pipelines:
    traces:
      receivers: [otlp]
      processors: [memory_limiter, batch]
      exporters: [otlphttp]
