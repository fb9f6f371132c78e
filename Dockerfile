FROM --platform=$BUILDPLATFORM golang:1.26-trixie AS build
WORKDIR /src
COPY . .
ARG TARGETOS TARGETARCH
ARG VERSION=dev
RUN --mount=type=cache,target=/go/pkg/mod --mount=type=cache,target=/root/.cache/go-build \
    CGO_ENABLED=0 GOOS=$TARGETOS GOARCH=$TARGETARCH go build -trimpath -o /out/api \
    -ldflags "-s -w -X github.com/stemma-memory/stemma/internal/version.Version=$VERSION" ./cmd/api \
    && mkdir /out/empty

FROM gcr.io/distroless/static-debian13:nonroot
COPY --from=build /out/api /usr/local/bin/api
# A new volume takes its owner from its folder, so the service can write to it.
COPY --from=build --chown=65532:65532 /out/empty /cache
COPY --from=build --chown=65532:65532 /out/empty /journal
USER 65532:65532
ENV STEMMA_ADDR=0.0.0.0:8080 XDG_CACHE_HOME=/cache
VOLUME /cache
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=5m CMD ["/usr/local/bin/api", "-healthcheck"]
ENTRYPOINT ["/usr/local/bin/api"]
