# HITPOOL_PUBLIC_URL=http://192.168.1.20:8726 docker compose up --build
name: hitpool

services:
  server:
    build:
      context: .
      dockerfile: server/Dockerfile
    environment:
      # The address that players open. A container cannot see the host's, and the default suits only the host.
      HITPOOL_PUBLIC_URL: ${HITPOOL_PUBLIC_URL:-http://localhost:${HITPOOL_PORT:-8726}}
      HITPOOL_REDIS: redis://redis:6379
      # Passed on when set.
      HITPOOL_HOST_KEY:
      HITPOOL_RATE_LIMIT:
    ports:
      - "${HITPOOL_PORT:-8726}:8726"
    volumes:
      - server:/data
    networks: [default, store]
    depends_on:
      redis:
        condition: service_healthy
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
  server:
  redis:
