# A lab server. docs/servers.md says how to write the .env file that this needs.
name: surehand

x-surehand: &surehand
  build: .
  init: true
  # Long enough for a worker to give its jobs back.
  stop_grace_period: 20s
  restart: unless-stopped
  environment:
    SUREHAND_DATABASE_URL: postgresql://surehand:${POSTGRES_PASSWORD:?Set it in .env}@postgres/surehand
    SUREHAND_BROKER_URL: redis://:${REDIS_PASSWORD:?Set it in .env}@redis/0
    SUREHAND_PUBLIC_URL: ${SUREHAND_PUBLIC_URL:-}
    # A proxy on the host reaches the server from the network's gateway.
    SUREHAND_TRUSTED_PROXIES: ${SUREHAND_SUBNET:-172.29.87}.1 ${SUREHAND_TRUSTED_PROXIES:-}
  env_file:
    - path: surehand.env
      required: false
  volumes:
    - files:/data

x-worker: &worker
  <<: *surehand
  # A process's priority counts only inside its own container.
  cpu_shares: 300
  depends_on:
    server:
      condition: service_healthy

x-worker-health: &worker-health
  interval: 60s
  timeout: 20s
  start_period: 60s

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    # Keepalives end the transaction of a machine that has vanished, and so free its job.
    command:
      - postgres
      - --max_connections=300
      - --tcp_keepalives_idle=30
      - --tcp_keepalives_interval=10
      - --tcp_keepalives_count=3
    environment:
      POSTGRES_USER: surehand
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=surehand]
      interval: 5s
      retries: 20

  redis:
    image: redis:7
    restart: unless-stopped
    # Jobs live in the database, so Redis need keep nothing.
    command: [redis-server, --save, "", --requirepass, "${REDIS_PASSWORD:?Set it in .env}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?Set it in .env}
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 5s
      retries: 20

  server:
    <<: *surehand
    command: [surehand, serve, --host, 0.0.0.0, --no-worker]
    ports:
      - ${SUREHAND_LISTEN:-127.0.0.1:8000}:8000
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_healthy
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - from urllib.request import urlopen; urlopen("http://127.0.0.1:8000/api/v1/health")
      interval: 10s
      start_period: 60s

  analysis-worker:
    <<: *worker
    command: [surehand, worker, --queue, analysis]
    healthcheck:
      <<: *worker-health
      test: [CMD, surehand, worker, --check, --queue, analysis]

  training-worker:
    <<: *worker
    command: [surehand, worker, --queue, training]
    healthcheck:
      <<: *worker-health
      test: [CMD, surehand, worker, --check, --queue, training]
    cpu_shares: 50

  # docker compose --profile gpu up --scale training-worker=0
  gpu-worker:
    <<: *worker
    profiles: [gpu]
    command: [surehand, worker, --queue, training]
    healthcheck:
      <<: *worker-health
      test: [CMD, surehand, worker, --check, --queue, training]
    deploy:
      resources:
        reservations:
          devices:
            - driver: nvidia
              count: 1
              capabilities: [gpu]

networks:
  default:
    ipam:
      config:
        - subnet: ${SUREHAND_SUBNET:-172.29.87}.0/24
          gateway: ${SUREHAND_SUBNET:-172.29.87}.1

volumes:
  database:
  files:
