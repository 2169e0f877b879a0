groups:
  - name: skillplane
    rules:
      - alert: SkillplaneProcessDown
        expr: up{job="skillplane"} == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} cannot be scraped."
          description: The process is down, or it refuses the metrics token.

      - alert: SkillplaneBusDisconnected
        expr: skillplane_bus_connected == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} has lost NATS."
          description: It answers no request until it reconnects. Check the NATS servers.

      - alert: SkillplaneOperationsFailing
        expr: >
          sum by (service) (rate(skillplane_requests_total{code=~"internal|unavailable|timeout"}[5m]))
          / sum by (service) (rate(skillplane_requests_total[5m])) > 0.05
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.service }} fails {{ $value | humanizePercentage }} of its requests."
          description: Refusals of bad input are not counted. Check its log and the database.

      - alert: SkillplaneGatewayFailing
        expr: >
          sum(rate(skillplane_http_requests_total{status=~"5.."}[5m]))
          / sum(rate(skillplane_http_requests_total[5m])) > 0.05
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: "The gateway fails {{ $value | humanizePercentage }} of its requests."
          description: If no service reports failures, one of them is not running.

      - alert: SkillplaneSelectionSlow
        expr: >
          histogram_quantile(0.99, sum by (le)
          (rate(skillplane_request_duration_seconds_bucket{operation="select"}[5m]))) > 0.25
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "One selection in a hundred takes over {{ $value | humanizeDuration }}."
          description: Check the encoder, the lag of selection.index, the database and the event loop's delay.

      - alert: SkillplaneEncoderUnavailable
        # One sum, so that the time keeps running while the state moves between failing and retrying.
        expr: sum by (instance) (skillplane_encoder_state{state!~"ready|off"}) > 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} has no encoder."
          description: Selections come from words, and impact checks wait. `skillplane doctor` says why.

      - alert: SkillplaneEncoderBehind
        expr: rate(skillplane_encoder_fallbacks_total{reason="behind"}[5m]) > 0.1
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} answers from words, since its encoder cannot keep up."
          description: Add selection replicas, or give them more processor time.

      - alert: SkillplaneProjectionBehind
        expr: skillplane_projection_lag_seconds > 30
        for: 2m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.projection }} on {{ $labels.instance }} is behind the log."
          description: It cannot reach the database or apply an event. Its process logs which.

      - alert: SkillplaneRelayBehind
        # One working relay is enough for a stream.
        expr: min by (stream) (skillplane_relay_lag_seconds) > 60
        for: 2m
        labels: { severity: warning }
        annotations:
          summary: "Events are not reaching {{ $labels.stream }}."
          description: They wait in the log, and none is lost. Check JetStream and its disk.

      - alert: SkillplaneQueueBacklog
        expr: max by (queue) (skillplane_queue_depth) > 20
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: "{{ $value }} jobs are outstanding in the queue {{ $labels.queue }}."
          description: Add calibration replicas, or check that they reach the queue.

      - alert: SkillplaneJobsFailing
        expr: sum by (queue) (increase(skillplane_job_duration_seconds_count{outcome="error"}[15m])) > 5
        labels: { severity: warning }
        annotations:
          summary: "Attempts keep failing in the queue {{ $labels.queue }}."
          description: The calibration service logs each cause with its trace id.
