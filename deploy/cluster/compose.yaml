# Two nodes behind a proxy, on one database. Put DOMAIN, DB_PASSWORD, TELEGRAM_TOKEN, WEBHOOK_SECRET and, if
# you use Discord, DISCORD_TOKEN in deploy/cluster/.env. Then run:
#   docker compose -f deploy/cluster/compose.yaml up --detach --build
x-environment: &environment
  TEAHOUSE_STORAGE__URL: postgres://teahouse:${DB_PASSWORD:?letters and digits}@database/teahouse
  TEAHOUSE_TELEGRAM__TOKEN: ${TELEGRAM_TOKEN:?from BotFather}
  TEAHOUSE_TELEGRAM__WEBHOOK_URL: https://${DOMAIN:?the name of this host}/telegram/webhook
  TEAHOUSE_TELEGRAM__WEBHOOK_SECRET: ${WEBHOOK_SECRET:?letters and digits}
  TEAHOUSE_DISCORD__TOKEN: ${DISCORD_TOKEN:-}
  # The nodes share the shards out, so with two, each has one.
  TEAHOUSE_DISCORD__SHARD_COUNT: "2"

x-node: &node
  environment: *environment
  build:
    context: ../..
    dockerfile: deploy/Dockerfile
  volumes:
    - ../../config:/data/config:ro
  depends_on:
    database:
      condition: service_healthy
  restart: unless-stopped
  stop_grace_period: 15s
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  node0: *node
  node1: *node
  proxy:
    image: caddy:2
    environment:
      DOMAIN: ${DOMAIN}
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    restart: unless-stopped
  database:
    image: postgres:17
    environment:
      POSTGRES_USER: teahouse
      POSTGRES_PASSWORD: ${DB_PASSWORD}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=teahouse]
      interval: 5s
    restart: unless-stopped

volumes:
  certificates:
  database:
