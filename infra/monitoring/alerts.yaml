# They fit any participant, and need no particular job name. docs/operations.md says what to do about each.
groups:
  - name: quadrille
    rules:
      # Not `up == 0`: a pod that is gone has no `up`, and one that waits for its database is up.
      - alert: QuadrilleParticipantGone
        expr: count by (participant) (last_over_time(quadrille_ready[1d])) unless count by (participant) (quadrille_ready)
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: 'No instance of {{ $labels.participant }} is running.'

      - alert: QuadrilleNotReady
        expr: count by (participant) (quadrille_ready == 0)
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: 'Work is not flowing in {{ $value }} of the instances of {{ $labels.participant }}. Read /readyz.'

      # Every instance reports the same tasks, hence `max`.
      - alert: QuadrilleDeadLetters
        expr: max by (participant, handler) (quadrille_tasks{state="dead"}) > 0
        labels: { severity: critical }
        annotations:
          summary: 'Dead letters of {{ $labels.participant }} {{ $labels.handler }}: {{ $value }}.'

      - alert: QuadrilleStuckWork
        expr: max by (participant, handler) (quadrille_tasks{state="stuck"}) > 0
        labels: { severity: critical }
        annotations:
          summary: 'Jobs of {{ $labels.participant }} {{ $labels.handler }} failing for over 5 minutes: {{ $value }}.'

      - alert: QuadrilleRecordsLost
        expr: time() - max by (participant, topic) (quadrille_last_loss_timestamp_seconds{lost="records"} > 0) < 86400
        labels: { severity: critical }
        annotations:
          summary: 'Kafka removed records of {{ $labels.topic }} before {{ $labels.participant }} had read them.'

      - alert: QuadrilleOffsetsLost
        expr: time() - max by (participant) (quadrille_last_loss_timestamp_seconds{lost="offsets"} > 0) < 3600
        labels: { severity: warning }
        annotations:
          summary: 'The consumer group of {{ $labels.participant }} lost its offsets, and is reading from the start again.'

      - alert: QuadrilleOutboxDelayed
        expr: max by (participant) (quadrille_outbox_age_seconds) > 60
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: 'An event of {{ $labels.participant }} has been unpublished for {{ $value | humanizeDuration }}.'

      - alert: QuadrilleFallingBehind
        expr: |
          sum by (participant) (quadrille_consumer_lag) > 1000
          and sum by (participant) (quadrille_consumer_lag) >= sum by (participant) (quadrille_consumer_lag offset 5m)
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.participant }} is {{ $value }} records behind, and is not catching up.'

      - alert: QuadrilleManyRetries
        expr: |
          sum by (participant, handler) (rate(quadrille_retries_total[5m]))
          / sum by (participant, handler) (rate(quadrille_handled_total{action!="skip"}[5m])) > 0.1
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: '{{ $value | humanizePercentage }} of the jobs of {{ $labels.participant }} {{ $labels.handler }} fail.'

      # Where sagas wait for days, the few that are refused at once may be all that end for a while, hence `unless`.
      - alert: QuadrilleManyCancellations
        expr: |
          sum by (flow) (increase(quadrille_sagas_total{outcome="cancelled"}[10m]))
          / sum by (flow) (increase(quadrille_sagas_total{outcome!="begun"}[10m])) > 0.5
          and sum by (flow) (increase(quadrille_sagas_total{outcome="cancelled"}[10m])) >= 20
          unless sum by (flow) (increase(quadrille_sagas_total{outcome="cancelled"}[10m]))
          / sum by (flow) (increase(quadrille_sagas_total{outcome="begun"}[10m])) <= 0.5
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: '{{ $value | humanizePercentage }} of the sagas of {{ $labels.flow }} end cancelled.'
