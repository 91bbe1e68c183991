# Copy .env.example to .env, set LIBRARY_PATH and TELEGRAM_BOT_TOKEN, then: docker compose up -d
# docs/deploy.md explains the profiles: ngrok, workers and bot-api.
name: anaquel

x-service: &service
  restart: unless-stopped
  logging:
    driver: local

x-anaquel: &anaquel
  <<: *service
  build:
    context: .
    dockerfile: docker/Dockerfile
  init: true
  env_file: .env
  # Longer than SHUTDOWN_SECONDS, so that running uploads can end.
  stop_grace_period: 30s
  cap_drop: [ALL]
  security_opt: ['no-new-privileges:true']
  depends_on: [redis]

# In .env, LIBRARY_PATH, BACKUP_DIR, HOST and PORT describe the host. These are the container's own.
x-environment: &environment
  LIBRARY_PATH: /library
  DATA_DIR: /data
  BACKUP_DIR: ${BACKUP_DIR:+/backups}
  HOST: 0.0.0.0
  PORT: '3000'
  REDIS_URL: redis://redis:6379
  TZ: ${TZ:-UTC}

x-library: &library
  type: bind
  source: ${LIBRARY_PATH:?Set LIBRARY_PATH in .env to the folder with your books}
  target: /library
  read_only: true
  bind:
    # rslave lets a share that is mounted later appear, but Docker Desktop and some NAS volumes refuse it.
    propagation: ${LIBRARY_PROPAGATION:-rprivate}

services:
  app:
    <<: *anaquel
    environment:
      <<: *environment
      # Docker's networks, from which the tunnel or the host's proxy connects.
      TRUST_PROXY: ${TRUST_PROXY:-${PUBLIC_URL:+172.16.0.0/12}}
    ports:
      - ${HOST:-127.0.0.1}:${PORT:-3000}:3000
    volumes:
      - data:/data
      - ${BACKUP_DIR:-backups}:/backups
      - *library
      - bot-api:/var/lib/telegram-bot-api:ro
    # The group that owns the files of an own Bot API server.
    group_add: ['101']

  redis:
    <<: *service
    image: redis:8-alpine
    command: [redis-server, --appendonly, 'yes', --maxmemory-policy, noeviction]
    volumes:
      - redis:/data

  worker:
    <<: *anaquel
    profiles: [workers]
    command: [worker]
    environment:
      <<: *environment
      UPLOAD_CONCURRENCY: '2'
    volumes:
      - *library
    healthcheck:
      disable: true

  ngrok:
    <<: *service
    profiles: [ngrok]
    image: ngrok/ngrok:3
    # The inspector would show every request's token, so it is off and port 4040 stays unpublished.
    command: [http, 'app:3000', '--url=${PUBLIC_URL:-}', --inspect=false]
    environment:
      NGROK_AUTHTOKEN: ${NGROK_AUTHTOKEN:-}
    depends_on: [app]

  bot-api:
    <<: *service
    profiles: [bot-api]
    image: aiogram/telegram-bot-api:latest
    environment:
      TELEGRAM_API_ID: ${TELEGRAM_API_ID:-}
      TELEGRAM_API_HASH: ${TELEGRAM_API_HASH:-}
      TELEGRAM_LOCAL: '1'
    volumes:
      - bot-api:/var/lib/telegram-bot-api

volumes:
  data:
  # Stands in while BACKUP_DIR is unset.
  backups:
  redis:
  bot-api:
