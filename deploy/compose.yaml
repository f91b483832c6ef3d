# Put TELEGRAM_TOKEN, DISCORD_TOKEN, ONEBOT_TOKEN, or MATRIX_TOKEN with MATRIX_API_URL, in deploy/.env, and then:
#   docker compose -f deploy/compose.yaml up --detach --build
services:
  bot:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    environment:
      TEAHOUSE_TELEGRAM__TOKEN: ${TELEGRAM_TOKEN:-}
      TEAHOUSE_DISCORD__TOKEN: ${DISCORD_TOKEN:-}
      TEAHOUSE_ONEBOT__TOKEN: ${ONEBOT_TOKEN:-}
      TEAHOUSE_MATRIX__TOKEN: ${MATRIX_TOKEN:-}
      TEAHOUSE_MATRIX__API_URL: ${MATRIX_API_URL:-}
    volumes:
      - data:/data
      - ../config:/data/config:ro
    ports:
      - 127.0.0.1:8080:8080
    restart: unless-stopped
    stop_grace_period: 15s
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
volumes:
  data:
