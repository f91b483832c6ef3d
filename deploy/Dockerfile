# From the repository's root: docker build -f deploy/Dockerfile -t teahouse .
FROM rust:1.95-slim-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo install --locked --path cli --root /built

FROM debian:bookworm-slim
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates curl \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin teahouse \
    && install --directory --owner teahouse --mode 700 /data
COPY --from=build /built/bin/teahouse /usr/local/bin/teahouse
COPY games/word/data/NOTICE-*.txt games/dictionary/data/LICENSE.md assets/font/OFL.txt /usr/share/doc/teahouse/
USER 10001
# The database is /data/teahouse.db, and the config, if there is one, /data/config/teahouse.toml.
WORKDIR /data
VOLUME /data
ENV TEAHOUSE_HTTP__LISTEN=0.0.0.0:8080
EXPOSE 8080
HEALTHCHECK --interval=30s --timeout=5s CMD ["curl", "--fail", "--silent", "--noproxy", "*", "http://127.0.0.1:8080/healthz"]
ENTRYPOINT ["teahouse"]
CMD ["run"]
