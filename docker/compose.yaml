# From the repository's root: docker compose -f docker/compose.yaml up --detach --build
# Keys and tokens go in docker/.env; see docker/.env.example.
name: switchyard

services:
  switchyard:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    env_file:
      - path: .env
        required: false
    environment:
      SWITCHYARD_HOME: /data
      # A published port arrives on the container's own interface, not on its loopback.
      SWITCHYARD_BIND: lan
      SWITCHYARD_PORT: ${SWITCHYARD_PORT:-18790}
    ports:
      # On this machine only, and with the same number on both sides, so that printed links work.
      - 127.0.0.1:${SWITCHYARD_PORT:-18790}:${SWITCHYARD_PORT:-18790}
    volumes:
      - data:/data
    restart: unless-stopped
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local

volumes:
  data:
