# Every port is published on 127.0.0.1 only. The variables below can be set in
# the shell or in a .env file. Neo4j takes its password at its first start.
name: stemma

services:
  api:
    build:
      context: .
      args:
        VERSION: ${VERSION:-dev}
    environment:
      STEMMA_ADDR: 0.0.0.0:8080
      # A key for development. Replace it before the port is reachable by others.
      STEMMA_API_KEYS: ${STEMMA_API_KEYS:-stemma-dev:admin:*}
      STEMMA_NEO4J_URI: bolt://neo4j:7687
      STEMMA_NEO4J_USER: neo4j
      STEMMA_NEO4J_PASSWORD: ${STEMMA_NEO4J_PASSWORD:-stemma-local}
      STEMMA_QDRANT_ADDR: qdrant:6334
      STEMMA_QDRANT_API_KEY: ${STEMMA_QDRANT_API_KEY:-stemma-local}
      # These are passed on only when they are set.
      STEMMA_EMBEDDER:
      STEMMA_EMBEDDER_MODEL:
      STEMMA_EMBEDDER_URL:
      STEMMA_EMBEDDER_API_KEY:
      HF_ENDPOINT:
      HF_TOKEN:
    ports:
      - 127.0.0.1:8080:8080
    volumes:
      - models:/cache
    healthcheck:
      test: [CMD, /usr/local/bin/api, -healthcheck]
      interval: 10s
      timeout: 5s
      start_period: 5m
    depends_on:
      neo4j:
        condition: service_healthy
      qdrant:
        condition: service_healthy
    stop_grace_period: 30s
    restart: unless-stopped

  neo4j:
    image: neo4j:5.26.30
    environment:
      NEO4J_AUTH: neo4j/${STEMMA_NEO4J_PASSWORD:-stemma-local}
      NEO4J_server_memory_heap_initial__size: 1g
      NEO4J_server_memory_heap_max__size: 1g
      NEO4J_server_memory_pagecache_size: 512m
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
    ports:
      - 127.0.0.1:7474:7474 # Browser
      - 127.0.0.1:7687:7687 # Bolt
    volumes:
      - neo4j:/data
    healthcheck:
      test: [CMD, wget, --quiet, --output-document=/dev/null, "http://127.0.0.1:7474"]
      interval: 5s
      timeout: 5s
      start_period: 2m
    stop_grace_period: 1m
    restart: unless-stopped

  qdrant:
    image: qdrant/qdrant:v1.18.3
    environment:
      QDRANT__SERVICE__API_KEY: ${STEMMA_QDRANT_API_KEY:-stemma-local}
      QDRANT__TELEMETRY_DISABLED: "true"
    ports:
      - 127.0.0.1:6333:6333 # REST and dashboard
      - 127.0.0.1:6334:6334 # gRPC
    volumes:
      - qdrant:/qdrant/storage
    healthcheck:
      # The image has no HTTP client.
      test: [CMD, bash, -c, "exec 3<>/dev/tcp/127.0.0.1/6334"]
      interval: 5s
      timeout: 5s
      start_period: 2m
    restart: unless-stopped

volumes:
  models:
  neo4j:
  qdrant:
