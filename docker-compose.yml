name: president

x-app: &app
  build: .
  init: true
  restart: unless-stopped
  environment:
    DATABASE_URL: postgres://president@postgres/president
    # Apart from the URL, so that the password needs no escaping.
    PGPASSWORD: &password ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env, see docs/deploying.md}
    REDIS_URL: redis://redis:6379/0
    PRESIDENT_DATA_DIR: /data
  env_file:
    - path: .env
      required: false
  volumes:
    # Holds the keys, which `migrate` generates and the others share.
    - data:/data
    - backups:/backups
  depends_on:
    migrate:
      condition: service_completed_successfully
    redis:
      condition: service_healthy

x-probe: &probe
  interval: 10s
  timeout: 10s
  start_period: 60s

# For a check that loads the whole program, which takes seconds of CPU.
x-slow-probe: &slow-probe
  <<: *probe
  interval: 2m
  timeout: 30s

services:
  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: president
      POSTGRES_PASSWORD: *password
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      <<: *probe
      # Over TCP: on its first start the image runs a short-lived server on the socket alone.
      test: [CMD, pg_isready, --host, 127.0.0.1, --port, "5432", --username, president]

  redis:
    image: redis:7
    restart: unless-stopped
    # Nothing is saved: all due work is in Postgres.
    command: [redis-server, --port, "6379", --save, ""]
    healthcheck:
      <<: *probe
      test: [CMD, redis-cli, -p, "6379", -e, ping]

  migrate:
    <<: *app
    command: [president, migrate]
    restart: "no"
    depends_on:
      postgres:
        condition: service_healthy

  web:
    <<: *app
    command: [president, web, --host, 0.0.0.0, --port, "8000", --workers, "2"]
    ports:
      - 127.0.0.1:8000:8000
    healthcheck:
      <<: *probe
      test: [CMD, python, -c, "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/readyz')"]

  worker:
    <<: *app
    command: [president, worker]
    healthcheck:
      <<: *slow-probe
      test: [CMD, celery, --app, president.server, inspect, ping, --timeout, "3"]

  beat:
    <<: *app
    command: [president, beat]
    healthcheck:
      <<: *slow-probe
      # Beat starts a sweep every second, and each sweep notes its time.
      test: [CMD, president, shell, --command, "from president.server import health; assert health.sweeps_run()"]

  backup:
    <<: *app
    command: [president, backup, /backups, --daily, --keep, "${BACKUPS_KEPT:-7}"]
    healthcheck:
      <<: *probe
      # One was made in the last 26 hours.
      test: [CMD, sh, -c, 'find "$$0" -path "*Z/president.sqlite3" -mmin -1560 | grep -q .', /backups]

  caddy:
    profiles: [https]
    image: caddy:2.11
    restart: unless-stopped
    # Compose's own `:?` would demand the name even with this profile off.
    command: [sh, -c, ': "$${PRESIDENT_DOMAIN:?set it in .env}"; exec caddy run --config "$$0"', /etc/caddy/Caddyfile]
    environment:
      PRESIDENT_DOMAIN: ${PRESIDENT_DOMAIN:-}
    ports:
      - 80:80
      - 443:443
      - 443:443/udp
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      # Holds the certificates, of which an authority issues only a few a week.
      - caddy:/data
    depends_on:
      - web

volumes:
  backups:
  caddy:
  data:
  postgres:
