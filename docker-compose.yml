# Web, worker and PostgreSQL. Needs POSTGRES_PASSWORD; docs/hosting.md has every setting.
name: realm-referee

x-site: &site
  build: .
  init: true
  restart: unless-stopped
  volumes:
    - data:/data # Holds the secret key, which web and worker must share.
  depends_on:
    postgres:
      condition: service_healthy
  environment:
    DATABASE_URL: postgres://realm@postgres:5432/realm
    PGPASSWORD: ${POSTGRES_PASSWORD:?Choose a password for the database}
    REALM_BASE_URL: ${REALM_BASE_URL:-http://localhost:8000}
    # The port is published on loopback only, so a proxy on the host arrives from Docker's gateway.
    REALM_TRUSTED_PROXIES: ${REALM_TRUSTED_PROXIES:-172.16.0.0/12 192.168.0.0/16}
    REALM_ALLOW_PRIVATE_WEBHOOKS:
    REALM_ALLOW_SIGN_UP:
    REALM_ALLOWED_HOSTS:
    REALM_API_RATE:
    REALM_HSTS_SECONDS:
    REALM_MAIL_FROM:
    REALM_SECRET_KEY:
    REALM_SMTP_HOST:
    REALM_SMTP_PASSWORD:
    REALM_SMTP_PORT:
    REALM_SMTP_SECURITY:
    REALM_SMTP_USER:

services:
  web:
    <<: *site
    command: [realm, start, --host, 0.0.0.0, --no-worker]
    ports:
      - 127.0.0.1:8000:8000
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')
      interval: 10s
      timeout: 10s
      start_period: 60s

  worker:
    <<: *site
    command: [realm, worker]
    healthcheck:
      test: [CMD, realm, migrate, --check]
      interval: 60s
      timeout: 30s
      start_period: 60s

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: realm
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Choose a password for the database}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=realm]
      interval: 5s
      timeout: 5s
      start_period: 60s

volumes:
  data:
  postgres:
