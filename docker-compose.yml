# A proxy, two nodes and a Redis that syncs every move. See docs/deploying.md.
name: longtable

x-node: &node
  build: .
  command: [serve]
  environment:
    LONGTABLE_REDIS: redis://redis:6379
    LONGTABLE_TRUSTED_PROXY: ${FRONT_SUBNET:-172.30.84.0/24}
    # Twice the time between the proxy's health checks.
    LONGTABLE_DRAIN_SECONDS: 2
    LONGTABLE_LOG_FORMAT: json
    LONGTABLE_LOG_LEVEL: info
  # Any other LONGTABLE_ setting can go in this file.
  env_file: [{ path: .env, required: false }]
  networks: [front, back]
  depends_on:
    redis: { condition: service_healthy }
  restart: unless-stopped
  stop_grace_period: 20s
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging: &rotated
    driver: local

services:
  proxy:
    image: caddy:2-alpine
    command: [caddy, run, --config, /etc/caddy/Caddyfile]
    environment:
      # A domain name here gets a certificate by itself.
      SITE: ${SITE:-:80}
      NODES: node1:8000 node2:8000
    # Caddy tells browsers that it speaks HTTP/3, which is UDP.
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks: [front]
    restart: unless-stopped
    logging: *rotated

  node1: *node
  node2: *node

  # It has no password, so it publishes no port and only the nodes share its network.
  redis:
    image: redis:8-alpine
    command: redis-server --appendonly yes --appendfsync always --maxmemory-policy noeviction
    volumes: ["games:/data"]
    networks: [back]
    healthcheck:
      test: redis-cli ping | grep -q PONG
      interval: 2s
      start_period: 5m
    restart: unless-stopped
    logging: *rotated

networks:
  front:
    ipam:
      config: [{ subnet: "${FRONT_SUBNET:-172.30.84.0/24}" }]
  back:
    internal: true

volumes:
  certificates:
  games:
