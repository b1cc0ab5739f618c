# promtool test rules alerts.test.yaml
rule_files: [alerts.yaml]
evaluation_interval: 1m

tests:
  - name: a participant that vanishes, and not one whose instance is replaced
    interval: 1m
    input_series:
      - series: quadrille_ready{participant="payment", instance="a"}
        values: 1x5 stale
      - series: quadrille_ready{participant="order", instance="b"}
        values: 1x5 stale
      - series: quadrille_ready{participant="order", instance="c"}
        values: _x5 1x30
    alert_rule_test:
      - { eval_time: 7m, alertname: QuadrilleParticipantGone, exp_alerts: [] }
      - eval_time: 30m
        alertname: QuadrilleParticipantGone
        exp_alerts:
          - exp_labels: { severity: critical, participant: payment }
            exp_annotations: { summary: 'No instance of payment is running.' }

  - name: an instance that stays unready, and not one that blinks
    interval: 1m
    input_series:
      - series: quadrille_ready{participant="payment", instance="a"}
        values: 1 0x10
      - series: quadrille_ready{participant="payment", instance="b"}
        values: 1x11
      - series: quadrille_ready{participant="order", instance="c"}
        values: 1 1 1 1 0 0 1
    alert_rule_test:
      - { eval_time: 2m, alertname: QuadrilleNotReady, exp_alerts: [] }
      - eval_time: 5m
        alertname: QuadrilleNotReady
        exp_alerts:
          - exp_labels: { severity: critical, participant: payment }
            exp_annotations:
              { summary: 'Work is not flowing in 1 of the instances of payment. Read /readyz.' }

  - name: dead letters count once whatever the instances, until they are redriven
    interval: 1m
    input_series:
      - series: quadrille_tasks{participant="payment", handler="charge", state="dead", instance="a"}
        values: 0 3 0
      - series: quadrille_tasks{participant="payment", handler="charge", state="dead", instance="b"}
        values: 0 3 0
      - series: quadrille_tasks{participant="payment", handler="charge", state="retrying", instance="a"}
        values: 9 9 9
    alert_rule_test:
      - { eval_time: 0m, alertname: QuadrilleDeadLetters, exp_alerts: [] }
      - eval_time: 1m
        alertname: QuadrilleDeadLetters
        exp_alerts:
          - exp_labels: { severity: critical, participant: payment, handler: charge }
            exp_annotations: { summary: 'Dead letters of payment charge: 3.' }
      - { eval_time: 2m, alertname: QuadrilleDeadLetters, exp_alerts: [] }

  - name: stuck work, and not work that has only begun to fail
    interval: 1m
    input_series:
      - series: quadrille_tasks{participant="payment", handler="charge", state="retrying"}
        values: 4 0
      - series: quadrille_tasks{participant="payment", handler="charge", state="stuck"}
        values: 0 4
    alert_rule_test:
      - { eval_time: 0m, alertname: QuadrilleStuckWork, exp_alerts: [] }
      - eval_time: 1m
        alertname: QuadrilleStuckWork
        exp_alerts:
          - exp_labels: { severity: critical, participant: payment, handler: charge }
            exp_annotations: { summary: 'Jobs of payment charge failing for over 5 minutes: 4.' }

  - name: an outbox that ages, and not one that is merely busy
    interval: 1m
    input_series:
      - series: quadrille_outbox_age_seconds{participant="order"}
        values: 0+60x5
      - series: quadrille_outbox_age_seconds{participant="payment"}
        values: 2x5
    alert_rule_test:
      - { eval_time: 2m, alertname: QuadrilleOutboxDelayed, exp_alerts: [] }
      - eval_time: 3m
        alertname: QuadrilleOutboxDelayed
        exp_alerts:
          - exp_labels: { severity: critical, participant: order }
            exp_annotations: { summary: 'An event of order has been unpublished for 3m 0s.' }

  - name: lag that grows, and not a backlog that is being worked off
    interval: 1m
    input_series:
      - series: quadrille_consumer_lag{participant="payment", instance="a"}
        values: 0+200x15
      - series: quadrille_consumer_lag{participant="payment", instance="b"}
        values: 0+200x15
      - series: quadrille_consumer_lag{participant="points", instance="c"}
        values: 90000-1000x15
    alert_rule_test:
      - { eval_time: 8m, alertname: QuadrilleFallingBehind, exp_alerts: [] }
      - eval_time: 15m
        alertname: QuadrilleFallingBehind
        exp_alerts:
          - exp_labels: { severity: warning, participant: payment }
            exp_annotations: { summary: 'payment is 6000 records behind, and is not catching up.' }

  - name: a handler that often fails, and not one that seldom does
    interval: 1m
    input_series:
      - series: quadrille_retries_total{participant="payment", handler="charge"}
        values: 0+60x20
      - series: quadrille_handled_total{participant="payment", handler="charge", action="retry"}
        values: 0+60x20
      - series: quadrille_handled_total{participant="payment", handler="charge", action="succeed"}
        values: 0+180x20
      - series: quadrille_handled_total{participant="payment", handler="charge", action="skip"}
        values: 0+6000x20
      - series: quadrille_retries_total{participant="points", handler="award"}
        values: 0+1x20
      - series: quadrille_handled_total{participant="points", handler="award", action="succeed"}
        values: 0+600x20
    alert_rule_test:
      - { eval_time: 5m, alertname: QuadrilleManyRetries, exp_alerts: [] }
      - eval_time: 20m
        alertname: QuadrilleManyRetries
        exp_alerts:
          - exp_labels: { severity: warning, participant: payment, handler: charge }
            exp_annotations: { summary: '25% of the jobs of payment charge fail.' }

  - name: a flow that mostly cancels, and not a quiet one, or one whose other sagas are waiting
    interval: 1m
    input_series:
      - series: quadrille_sagas_total{flow="order", outcome="begun"}
        values: 0+40x20
      - series: quadrille_sagas_total{flow="order", outcome="cancelled"}
        values: 0+30x20
      - series: quadrille_sagas_total{flow="order", outcome="completed"}
        values: 0+10x20
      - series: quadrille_sagas_total{flow="refund", outcome="cancelled"}
        values: 0+1x20
      - series: quadrille_sagas_total{flow="checkout", outcome="begun"}
        values: 0+100x20
      - series: quadrille_sagas_total{flow="checkout", outcome="cancelled"}
        values: 0+5x20
    alert_rule_test:
      - { eval_time: 3m, alertname: QuadrilleManyCancellations, exp_alerts: [] }
      - eval_time: 20m
        alertname: QuadrilleManyCancellations
        exp_alerts:
          - exp_labels: { severity: warning, flow: order }
            exp_annotations: { summary: '75% of the sagas of order end cancelled.' }

  - name: lost records for a day, though no scrape came before the loss
    interval: 1m
    input_series:
      - series: quadrille_last_loss_timestamp_seconds{participant="payment", topic="order.cancelled", lost="records", instance="a"}
        values: _x2 60x1500
      - series: quadrille_last_loss_timestamp_seconds{participant="payment", topic="order.cancelled", lost="records", instance="b"}
        values: _x2 60x1500
      - series: quadrille_last_loss_timestamp_seconds{participant="payment", topic="order.created", lost="records", instance="a"}
        values: 0x1500
    alert_rule_test:
      - eval_time: 23h
        alertname: QuadrilleRecordsLost
        exp_alerts:
          - exp_labels: { severity: critical, participant: payment, topic: order.cancelled }
            exp_annotations:
              { summary: 'Kafka removed records of order.cancelled before payment had read them.' }
      - { eval_time: 3m, alertname: QuadrilleOffsetsLost, exp_alerts: [] }
      - { eval_time: 24h2m, alertname: QuadrilleRecordsLost, exp_alerts: [] }

  - name: lost offsets for an hour, once for all topics
    interval: 1m
    input_series:
      - series: quadrille_last_loss_timestamp_seconds{participant="payment", topic="order.cancelled", lost="offsets"}
        values: 0x4 300x70
      - series: quadrille_last_loss_timestamp_seconds{participant="payment", topic="order.created", lost="offsets"}
        values: 0x4 300x70
    alert_rule_test:
      - { eval_time: 4m, alertname: QuadrilleOffsetsLost, exp_alerts: [] }
      - eval_time: 6m
        alertname: QuadrilleOffsetsLost
        exp_alerts:
          - exp_labels: { severity: warning, participant: payment }
            exp_annotations:
              {
                summary: 'The consumer group of payment lost its offsets, and is reading from the start again.',
              }
      - { eval_time: 6m, alertname: QuadrilleRecordsLost, exp_alerts: [] }
      - { eval_time: 66m, alertname: QuadrilleOffsetsLost, exp_alerts: [] }
