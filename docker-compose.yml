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
      # This is the address inside the container. "ports" says where the host offers it.
      STEMMA_ADDR: 0.0.0.0:8080
      # A key for development. Replace it before the port is reachable by others.
      STEMMA_API_KEYS: ${STEMMA_API_KEYS:-stemma-dev:admin:*}
      STEMMA_NEO4J_URI: ${STEMMA_NEO4J_URI:-bolt://neo4j:7687}
      STEMMA_NEO4J_USER: ${STEMMA_NEO4J_USER:-neo4j}
      STEMMA_NEO4J_PASSWORD: ${STEMMA_NEO4J_PASSWORD:-stemma-local}
      STEMMA_QDRANT_ADDR: ${STEMMA_QDRANT_ADDR:-qdrant:6334}
      STEMMA_QDRANT_API_KEY: ${STEMMA_QDRANT_API_KEY:-stemma-local}
      # These settings name files on the host, which "volumes" mounts here.
      STEMMA_FACTS_FILE: ${STEMMA_FACTS_FILE:+/etc/stemma/facts.yaml}
      STEMMA_RULES_FILE: ${STEMMA_RULES_FILE:+/etc/stemma/rules.yaml}
      # These are passed on only when they are set.
      STEMMA_DATA_DIR:
      STEMMA_MCP_NAMESPACE:
      STEMMA_TIME_ZONE:
      STEMMA_NEO4J_DATABASE:
      STEMMA_QDRANT_TLS:
      STEMMA_QDRANT_COLLECTION:
      STEMMA_EMBEDDER:
      STEMMA_EMBEDDER_MODEL:
      STEMMA_EMBEDDER_URL:
      STEMMA_EMBEDDER_API_KEY:
      STEMMA_RERANKER:
      STEMMA_RERANKER_MODEL:
      STEMMA_RERANKER_URL:
      STEMMA_RERANKER_API_KEY:
      STEMMA_EMBEDDER_FLOAT32:
      STEMMA_LLM_URL:
      STEMMA_LLM_MODEL:
      STEMMA_LLM_API_KEY:
      STEMMA_LLM_TIMEOUT:
      STEMMA_LLM_MAX_TOKENS:
      STEMMA_LLM_WORKERS:
      STEMMA_HALF_LIFE:
      STEMMA_MIN_CONFIDENCE:
      STEMMA_CORROBORATION_BOOST:
      STEMMA_MAX_CORROBORATION_BOOST:
      STEMMA_RECENCY_WEIGHT:
      STEMMA_DEFAULT_SOURCE_TYPE:
      STEMMA_PRUNE_INTERVAL:
      STEMMA_JOURNAL_FILE: # Set it to /journal/journal.jsonl, which is on a volume of its own.
      STEMMA_RECALL_RETENTION:
      STEMMA_LOG_LEVEL:
      STEMMA_LOG_FORMAT:
      HF_ENDPOINT:
      HF_TOKEN:
      HF_HUB_OFFLINE:
      HF_HUB_DOWNLOAD_TIMEOUT:
    extra_hosts:
      # For an embedder or a reranker on the host, such as Ollama. Only Docker Desktop has this name by itself.
      - host.docker.internal:host-gateway
    ports:
      - 127.0.0.1:8080:8080
    volumes:
      - models:/cache
      - journal:/journal
      - type: bind
        source: ${STEMMA_RULES_FILE:-/dev/null}
        target: /etc/stemma/rules.yaml
        read_only: true
      - type: bind
        source: ${STEMMA_FACTS_FILE:-/dev/null}
        target: /etc/stemma/facts.yaml
        read_only: true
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

  # Neo4j's image restarts for ever on a password that it can't take, and may log it.
  check-password:
    image: neo4j:5.26.30
    network_mode: none
    environment:
      PASSWORD: ${STEMMA_NEO4J_PASSWORD:-stemma-local}
    entrypoint:
      - bash
      - -c
      - |
        if [[ $${#PASSWORD} -lt 8 || $$PASSWORD == */* || $$PASSWORD == -* ]]; then
          echo "STEMMA_NEO4J_PASSWORD needs 8 characters or more, without a / and without a leading -." >&2
          echo "Neo4j's image takes no other. Make one with: openssl rand -hex 24" >&2
          exit 1
        fi

  neo4j:
    image: neo4j:5.26.30
    depends_on:
      check-password:
        condition: service_completed_successfully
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
  journal:
  models:
  neo4j:
  qdrant:
