# Twofold behind Caddy, on PostgreSQL and Redis. docs/hosting.md says what to put in deploy/.env.
name: twofold

x-twofold: &twofold
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  environment:
    SITE_URL: https://${DOMAIN:?set DOMAIN in deploy/.env}
    SECRET_KEY: ${SECRET_KEY:?set SECRET_KEY in deploy/.env}
    DATABASE_URL: postgres://twofold:${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in deploy/.env}@postgres/twofold
    REDIS_URL: redis://redis:6379/0
    TRUSTED_PROXIES: "1"
    TWOFOLD_DATA_DIR: /tmp/data  # Some runtimes let only root write to a tmpfs at /data.
    WEB_PROCESSES: ${WEB_PROCESSES:-2}
  env_file: .env  # Passes on any other setting, such as EMAIL_URL.
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_started
  cap_drop: [ALL]
  init: true
  read_only: true
  restart: unless-stopped
  stop_grace_period: 15s
  # With the settings above, /tmp holds only what a start makes again. /data is listed so that it gets no volume.
  tmpfs: ["/tmp:mode=1777", /data]

services:
  web:
    <<: *twofold
    command: [serve, --host, 0.0.0.0, --only, web]
    healthcheck:
      test: [CMD, python, -c, "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 30s
      timeout: 10s
      start_period: 60s

  worker:
    <<: *twofold
    command: [serve, --only, worker]
    deploy:
      replicas: 2

  coach:
    <<: *twofold
    command: [serve, --only, coach]

  beat:  # One is enough, however many of the others run.
    <<: *twofold
    command: [serve, --only, beat]

  proxy:
    image: caddy:2
    environment:
      DOMAIN: ${DOMAIN}
    ports: ["80:80", "443:443", "443:443/udp"]  # The last is HTTP/3.
    restart: unless-stopped
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: twofold
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    healthcheck:
      # Over TCP, which the image opens only once it has finished making the database.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, twofold]
      interval: 5s
      retries: 20
    restart: unless-stopped
    volumes:
      - database:/var/lib/postgresql/data

  redis:  # It keeps nothing: the database knows what work is pending.
    image: redis:7
    command: [redis-server, --save, ""]
    restart: unless-stopped

volumes:
  certificates:
  database:
