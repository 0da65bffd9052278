# Two Pegs nodes on PostgreSQL and NATS, behind Caddy. See docs/cluster.md.
name: pegs

x-service: &service
  restart: unless-stopped
  networks: [inside]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local # rotates, unlike the default

x-node: &node
  <<: *service
  build: .
  networks: [inside, outbound]
  read_only: true
  cap_drop: [ALL]
  ulimits:
    nofile: 262144
  environment:
    PEGS_DATABASE: postgres://pegs:${POSTGRES_PASSWORD:?copy .env.example to .env and set it}@postgres/pegs
    PEGS_NATS: nats://nats:4222
    PEGS_TRUSTED_PROXY: &inside 172.29.84.0/24
    PEGS_LOG_JSON: "true"
    PEGS_TURN_SECRET: ${TURN_SECRET:-}
    PEGS_ICE_SERVER: ${TURN_SECRET:+turn:${PEGS_DOMAIN:?the relay needs it},turn:${PEGS_DOMAIN}?transport=tcp}
  depends_on:
    postgres:
      condition: service_healthy
    nats:
      condition: service_started

services:
  node1: *node
  node2: *node

  postgres:
    <<: *service
    image: postgres:17
    shm_size: 128mb
    environment:
      POSTGRES_USER: pegs
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?copy .env.example to .env and set it}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # By TCP, on which the image's first, temporary server doesn't listen.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, pegs]
      interval: 5s
      start_period: 60s

  nats:
    <<: *service
    image: nats:2

  caddy:
    <<: *service
    image: caddy:2
    networks: [outside, inside]
    ports: ["80:80", "443:443", "443:443/udp"]
    environment:
      PEGS_SITE: ${PEGS_DOMAIN:-:80}
      PEGS_NODES: node1:8080 node2:8080
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - caddy:/data
    depends_on: [node1, node2]

  # The relay for voice. It is on the host's network, because Docker publishes a thousand UDP ports very slowly.
  coturn:
    profiles: [voice]
    build:
      dockerfile_inline: |
        FROM debian:trixie-slim
        RUN apt-get update && apt-get install --yes --no-install-recommends coturn && rm -rf /var/lib/apt/lists/*
        USER turnserver
    restart: unless-stopped
    network_mode: host
    security_opt: ["no-new-privileges:true"]
    cap_drop: [ALL]
    logging:
      driver: local
    environment:
      TURN_SECRET: ${TURN_SECRET:-}
    volumes:
      - ./packaging/turnserver.conf:/etc/pegs/turnserver.conf:ro
    # The secret goes into a file, since anyone on the host can read a command line.
    command:
      - sh
      - -ec
      - |
        : "$${TURN_SECRET:?set it in .env}"
        echo "static-auth-secret=$$TURN_SECRET" | cat /etc/pegs/turnserver.conf - >/tmp/turnserver.conf
        exec turnserver -c /tmp/turnserver.conf --pidfile=

networks:
  # Without IPv6 here, Docker relays IPv6 players from one address of its own, and they share that address's limits.
  outside:
    enable_ipv6: true
    ipam:
      config:
        - subnet: fd9c:4e1b:7a52::/64
  # The nodes' way out to the push services. Keep Caddy off it: the nodes trust a proxy only on `inside`.
  outbound: {}
  # The database and NATS are only on this network, which has no way in or out.
  inside:
    internal: true
    ipam:
      config:
        - subnet: *inside

volumes:
  postgres:
  caddy:
