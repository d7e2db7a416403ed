# Build from the repository's root: docker build -f docker/Dockerfile -t switchyard .
# Any Debian image will do as the base if it has npm and Node 20.19 to 24.
ARG BASE_IMAGE=node:24-bookworm-slim

FROM ${BASE_IMAGE} AS build
# For the SQLite driver, which is compiled where no prebuilt one can be downloaded.
RUN apt-get update && apt-get install --yes --no-install-recommends g++ make python3
WORKDIR /source
COPY . .
RUN npm pack && npm install --global --prefix /installed ./switchyard-*.tgz
# Of the driver's sources and build folder, only the library itself is needed from here on.
RUN cd /installed/lib/node_modules/switchyard/node_modules/better-sqlite3 \
    && rm -r deps src \
    && find build ! -type d ! -path build/Release/better_sqlite3.node -delete

FROM ${BASE_IMAGE}
RUN apt-get update \
    && apt-get install --yes --no-install-recommends tini \
    && rm -rf /var/lib/apt/lists/* \
    && groupadd --gid 10001 switchyard \
    && useradd --uid 10001 --gid 10001 --home-dir /data --no-create-home switchyard \
    && install --directory --owner 10001 --group 10001 --mode 700 /data
COPY --from=build /installed/ /usr/local/
COPY --chmod=755 docker/healthcheck.mjs /usr/local/lib/switchyard-healthcheck.mjs

ENV SWITCHYARD_HOME=/data SWITCHYARD_BIND=lan
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 18790
HEALTHCHECK --interval=30s --timeout=10s --start-period=20s CMD ["node", "/usr/local/lib/switchyard-healthcheck.mjs"]
# tini passes signals on and reaps orphans. With -s it does so even when it is not the first process.
ENTRYPOINT ["tini", "-s", "--", "switchyard"]
CMD ["start"]
