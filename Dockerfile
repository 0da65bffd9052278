FROM rust:1.95-slim-trixie AS build
RUN apt-get update && apt-get install --yes --no-install-recommends make
WORKDIR /src
COPY . .
RUN --mount=type=cache,target=/usr/local/cargo/registry \
    --mount=type=cache,target=/src/target \
    cargo build --profile dist --locked --package pegs && cp target/dist/pegs /usr/local/bin/

FROM debian:trixie-slim
# The certificates are for TLS to PostgreSQL, and curl is for the health check.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates curl \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --home-dir /data pegs \
    && install -d -o pegs -g pegs -m 700 /data
COPY --from=build /usr/local/bin/pegs /usr/local/bin/

USER 10001:10001
WORKDIR /data
VOLUME /data
# `container` tells the server that its own network address is of no use to friends.
ENV container=docker PEGS_LISTEN=0.0.0.0:8080 PEGS_DATABASE=sqlite:/data/pegs.db
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=10s \
    CMD ["curl", "--fail", "--silent", "--noproxy", "*", "http://127.0.0.1:8080/readyz"]
ENTRYPOINT ["pegs"]
