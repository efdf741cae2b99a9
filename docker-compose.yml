# A lab server. docs/operations.md says how to write the .env file that this needs.
name: surehand

x-surehand: &surehand
  build: .
  init: true
  restart: unless-stopped
  environment:
    SUREHAND_DATABASE_URL: postgresql://surehand:${POSTGRES_PASSWORD:?Set it in .env}@postgres/surehand
    SUREHAND_BROKER_URL: redis://:${REDIS_PASSWORD:?Set it in .env}@redis/0
    SUREHAND_PUBLIC_URL: ${SUREHAND_PUBLIC_URL:-}
  env_file:
    - path: surehand.env
      required: false
  volumes:
    - files:/data

x-worker: &worker
  <<: *surehand
  depends_on:
    server:
      condition: service_healthy
  healthcheck:
    test: [CMD, surehand, ping]
    interval: 60s
    timeout: 20s

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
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

  training-worker:
    <<: *worker
    command: [surehand, worker, --queue, training]

volumes:
  database:
  files:
