# HITPOOL_PUBLIC_URL=http://192.168.1.20:8726 docker compose up --build
# HITPOOL_DOMAIN=table.example.org docker compose --profile https up --build caddy
name: hitpool

x-server: &server
  build:
    context: .
    dockerfile: server/Dockerfile
  networks: [default, store]
  depends_on:
    redis:
      condition: service_healthy
  restart: unless-stopped

services:
  server:
    <<: *server
    environment:
      # The address that players open. A container cannot see the host's, and the default suits only the host.
      HITPOOL_PUBLIC_URL: ${HITPOOL_PUBLIC_URL:-http://localhost:${HITPOOL_PORT:-8726}}
      HITPOOL_REDIS: redis://redis:6379
      # Passed on when set.
      HITPOOL_HOST_KEY:
      HITPOOL_RATE_LIMIT:
      HITPOOL_ROOM_MIB:
    ports:
      - "${HITPOOL_PORT:-8726}:8726"
    volumes:
      - server:/data

  server-a: &behind-caddy
    <<: *server
    profiles: [https]
    environment:
      HITPOOL_PUBLIC_URL: https://${HITPOOL_DOMAIN:-localhost}
      HITPOOL_REDIS: redis://redis:6379
      # These servers publish no port, so only Caddy can reach them from a private address.
      HITPOOL_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
      HITPOOL_HOST_KEY:
      HITPOOL_RATE_LIMIT:
      HITPOOL_ROOM_MIB:

  server-b: *behind-caddy

  caddy:
    image: caddy:2-alpine
    profiles: [https]
    environment:
      HITPOOL_DOMAIN: ${HITPOOL_DOMAIN:-localhost}
    ports: ["80:80", "443:443"]
    volumes:
      - ./server/Caddyfile:/etc/caddy/Caddyfile:ro
      - caddy:/data
    depends_on: [server-a, server-b]
    restart: unless-stopped

  redis:
    image: redis:8-alpine
    # An action is on disk before it is acknowledged, and no room is evicted.
    command: redis-server --appendonly yes --appendfsync always --maxmemory-policy noeviction
    volumes:
      - redis:/data
    networks: [store]
    healthcheck:
      # While it loads its data, Redis answers with an error.
      test: redis-cli ping | grep -q PONG
      interval: 2s
      retries: 30
    restart: unless-stopped

networks:
  store:
    internal: true

volumes:
  caddy:
  server:
  redis:
