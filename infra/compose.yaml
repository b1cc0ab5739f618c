# The whole shop on one machine, to try it. See docs/deployment.md.
#   export API_TOKEN=$(openssl rand -hex 16)
#   docker compose -f infra/compose.yaml --profile monitoring up --build

x-build: &build
  context: ..
  dockerfile: infra/Dockerfile

x-token: &token
  API_TOKEN: ${API_TOKEN:?set it to a secret of your choice}

x-cluster: &cluster
  KAFKA_BROKERS: kafka:9092
  SCHEMA_REGISTRY_URL: http://registry:8081

x-settings: &settings
  <<: [*token, *cluster]
  DATABASE_PREPARED_STATEMENTS: 'true'

x-service: &service
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  # A service gives itself 25 s to stop.
  stop_grace_period: 30s
  depends_on:
    postgres: { condition: service_healthy }
    provision: { condition: service_completed_successfully }
  healthcheck:
    test: [CMD, node, -e, "fetch('http://127.0.0.1:8080/readyz').then((r) => process.exit(r.ok ? 0 : 1))"]
    interval: 10s
    start_period: 60s

services:
  kafka:
    image: apache/kafka:4.1.0
    restart: unless-stopped
    ports: ['127.0.0.1:19092:19092']
    volumes: ['kafka:/var/lib/kafka/data']
    environment:
      CLUSTER_ID: UXVhZHJpbGxlU2hvcDAwMQ
      KAFKA_NODE_ID: '1'
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@127.0.0.1:9093
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_INTER_BROKER_LISTENER_NAME: INSIDE
      KAFKA_LISTENERS: INSIDE://:9092,HOST://:19092,CONTROLLER://127.0.0.1:9093
      KAFKA_ADVERTISED_LISTENERS: INSIDE://kafka:9092,HOST://127.0.0.1:19092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: INSIDE:PLAINTEXT,HOST:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: 'false'
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: '1'
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: '0'
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-broker-api-versions.sh, --bootstrap-server, 'kafka:9092']
      interval: 10s
      start_period: 60s

  registry:
    image: confluentinc/cp-schema-registry:8.0.0
    restart: unless-stopped
    depends_on:
      kafka: { condition: service_healthy }
    ports: ['127.0.0.1:18081:8081']
    environment:
      SCHEMA_REGISTRY_HOST_NAME: registry
      SCHEMA_REGISTRY_LISTENERS: http://0.0.0.0:8081
      SCHEMA_REGISTRY_KAFKASTORE_BOOTSTRAP_SERVERS: PLAINTEXT://kafka:9092
      SCHEMA_REGISTRY_KAFKASTORE_TOPIC_REPLICATION_FACTOR: '1'
    healthcheck:
      test: [CMD, bash, -c, ': </dev/tcp/127.0.0.1/8081']
      interval: 5s
      start_period: 90s

  postgres:
    image: postgres:15
    restart: unless-stopped
    command: [postgres, -c, max_connections=300]
    ports: ['127.0.0.1:15432:5432']
    volumes:
      - postgres:/var/lib/postgresql/data
      - ./databases.sql:/docker-entrypoint-initdb.d/databases.sql:ro
    environment:
      POSTGRES_PASSWORD: postgres
    healthcheck:
      # Over TCP, which stays closed until the databases have been made.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, postgres]
      interval: 5s
      start_period: 60s

  provision:
    image: quadrille-shop/tools
    build: { <<: *build, args: { ARTIFACT: tools } }
    command: [node, '.', provision]
    restart: on-failure
    depends_on:
      registry: { condition: service_healthy }
    environment: *cluster

  order:
    <<: *service
    image: quadrille-shop/order
    build: { <<: *build, args: { ARTIFACT: order } }
    ports: ['127.0.0.1:4101:8080']
    environment:
      <<: *settings
      DATABASE_URL: postgres://postgres:postgres@postgres:5432/orders

  inventory:
    <<: *service
    image: quadrille-shop/inventory
    build: { <<: *build, args: { ARTIFACT: inventory } }
    ports: ['127.0.0.1:4102:8080']
    environment:
      <<: *settings
      DATABASE_URL: postgres://postgres:postgres@postgres:5432/inventory

  payment:
    <<: *service
    image: quadrille-shop/payment
    build: { <<: *build, args: { ARTIFACT: payment } }
    ports: ['127.0.0.1:4103:8080']
    environment:
      <<: *settings
      DATABASE_URL: postgres://postgres:postgres@postgres:5432/payment
      GATEWAY_URL: http://gateway:8080
      GATEWAY_TOKEN: ${API_TOKEN}

  points:
    <<: *service
    image: quadrille-shop/points
    build: { <<: *build, args: { ARTIFACT: points } }
    ports: ['127.0.0.1:4104:8080']
    environment:
      <<: *settings
      DATABASE_URL: postgres://postgres:postgres@postgres:5432/points

  gateway:
    <<: *service
    image: quadrille-shop/gateway
    build: { <<: *build, args: { ARTIFACT: tools } }
    command: [node, dist/gateway/main.js]
    ports: ['127.0.0.1:4105:8080']
    environment:
      <<: *token
      DATABASE_URL: postgres://postgres:postgres@postgres:5432/gateway

  console:
    <<: *service
    image: quadrille-shop/console
    build: { <<: *build, args: { ARTIFACT: console } }
    ports: ['127.0.0.1:4100:8080']
    environment:
      <<: *settings
      DATABASE_URL: postgres://postgres:postgres@postgres:5432/console
      READ_ONLY_TOKEN: ${READ_ONLY_TOKEN:-}

  prometheus:
    profiles: [monitoring]
    image: prom/prometheus:v3.5.0
    restart: unless-stopped
    # Prometheus reads a token only from a file.
    entrypoint: [sh, -c]
    command:
      - >-
        printf %s "$$API_TOKEN" >/tmp/api-token &&
        exec prometheus --config.file=/etc/prometheus/prometheus.yaml --storage.tsdb.path=/prometheus
    ports: ['127.0.0.1:9090:9090']
    volumes:
      - prometheus:/prometheus
      - ./monitoring/prometheus.yaml:/etc/prometheus/prometheus.yaml:ro
      - ./monitoring/alerts.yaml:/etc/prometheus/alerts.yaml:ro
    environment: *token

  grafana:
    profiles: [monitoring]
    image: grafana/grafana:12.1.0
    restart: unless-stopped
    ports: ['127.0.0.1:3000:3000']
    volumes:
      - ./monitoring/grafana/datasources.yaml:/etc/grafana/provisioning/datasources/quadrille.yaml:ro
      - ./monitoring/grafana/dashboards.yaml:/etc/grafana/provisioning/dashboards/quadrille.yaml:ro
      - ./monitoring/grafana/dashboard.json:/etc/grafana/dashboards/quadrille.json:ro
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${API_TOKEN}
      GF_AUTH_ANONYMOUS_ENABLED: 'true'
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/quadrille.json
      GF_ANALYTICS_REPORTING_ENABLED: 'false'
      GF_ANALYTICS_CHECK_FOR_UPDATES: 'false'
      GF_ANALYTICS_CHECK_FOR_PLUGIN_UPDATES: 'false'
      GF_NEWS_NEWS_FEED_ENABLED: 'false'

volumes:
  kafka:
  postgres:
  prometheus:
