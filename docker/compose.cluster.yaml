# Two gateways on one Postgres. Put POSTGRES_PASSWORD in docker/.env; see docker/.env.example.
# From the repository's root: docker compose -f docker/compose.cluster.yaml up --detach --build
name: switchyard-cluster

x-image: &image
  build:
    context: ..
    dockerfile: docker/Dockerfile
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local

x-gateway: &gateway
  <<: *image
  env_file: .env
  restart: unless-stopped
  depends_on:
    postgres:
      condition: service_healthy
    agents-volume:
      condition: service_completed_successfully
  healthcheck:
    test: [CMD, node, /usr/local/lib/switchyard-healthcheck.mjs]
    interval: 10s
    timeout: 10s
    start_period: 20s

x-environment: &environment
  SWITCHYARD_HOME: /data
  # A published port arrives on the container's own interface, not on its loopback.
  SWITCHYARD_BIND: lan
  SWITCHYARD_STORE_URL: postgres://switchyard:${POSTGRES_PASSWORD:?Set it in docker/.env}@postgres:5432/switchyard

services:
  postgres:
    image: postgres:17-bookworm
    environment:
      POSTGRES_USER: switchyard
      POSTGRES_DB: switchyard
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in docker/.env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server that sets up a new volume listens only on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=switchyard]
      interval: 5s
      start_period: 30s
    restart: unless-stopped
    logging:
      driver: local

  # A new volume belongs to root.
  agents-volume:
    <<: *image
    user: "0:0"
    cap_add: [CHOWN]
    network_mode: none
    working_dir: /
    entrypoint: [chown, "10001:10001", /agents]
    volumes:
      - agents:/agents

  gateway-a:
    <<: *gateway
    hostname: gateway-a
    environment:
      <<: *environment
      SWITCHYARD_PORT: ${SWITCHYARD_PORT:-18790}
    ports:
      # On this machine only, and with the same number on both sides, so that printed links work.
      - 127.0.0.1:${SWITCHYARD_PORT:-18790}:${SWITCHYARD_PORT:-18790}
    volumes:
      - home-a:/data
      - agents:/data/agents
      - ./cluster.yaml:/data/switchyard.yaml:ro

  gateway-b:
    <<: *gateway
    hostname: gateway-b
    environment:
      <<: *environment
      SWITCHYARD_PORT: ${SWITCHYARD_PORT_B:-18791}
    ports:
      - 127.0.0.1:${SWITCHYARD_PORT_B:-18791}:${SWITCHYARD_PORT_B:-18791}
    volumes:
      - home-b:/data
      - agents:/data/agents
      - ./cluster.yaml:/data/switchyard.yaml:ro

volumes:
  postgres:
  agents:
  home-a:
  home-b:
