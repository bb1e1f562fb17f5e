# Runs beside the backend's own Compose project, and changes nothing in it. See docs/deployment.md.
name: ai-regulations-mcp

x-service: &service
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ['no-new-privileges:true']
  logging:
    driver: local

x-settings: &settings
  MCP_HOST: 0.0.0.0
  MCP_PORT: 8001
  METRICS_PORT: 9464
  JWT_SECRET_FILE: /run/secrets/jwt_secret
  AUDIT_LOG: /app/audit/audit.jsonl

x-replica-settings: &replica-settings
  <<: *settings
  REDIS_URL: redis://${REPLICA_NET:-172.30.81}.20:6379
  TRUSTED_PROXIES: ${REPLICA_NET:-172.30.81}.10

x-sidecar: &sidecar
  <<: *service
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  init: true
  env_file: .env
  secrets: [jwt_secret]
  volumes:
    - audit:/app/audit
    # Shared by the replicas. It stays empty until .env sets RECORDS_DIR.
    - records:/app/records
    - ./secrets/tls:/run/tls:ro
  mem_limit: 512m
  # Above SHUTDOWN_GRACE_MS. Docker's own 10 s would cut off the slow answers.
  stop_grace_period: 220s

services:
  sidecar:
    <<: *sidecar
    profiles: [single]
    environment: *settings
    networks: [backend]
    ports: ['${PUBLISH:-127.0.0.1:8001}:8001', '127.0.0.1:9464:9464']

  # The addresses below are fixed. nginx looks a name up only at its start, a new container could get another
  # address, and the backend's network may have a `redis` of its own.
  sidecar-1:
    <<: *sidecar
    profiles: [replicas]
    environment:
      <<: *replica-settings
      AUDIT_LOG: /app/audit/audit-1.jsonl
    networks:
      backend:
      replicas: { ipv4_address: '${REPLICA_NET:-172.30.81}.11' }
    ports: ['127.0.0.1:9464:9464']

  sidecar-2:
    <<: *sidecar
    profiles: [replicas]
    environment:
      <<: *replica-settings
      AUDIT_LOG: /app/audit/audit-2.jsonl
    networks:
      backend:
      replicas: { ipv4_address: '${REPLICA_NET:-172.30.81}.12' }
    ports: ['127.0.0.1:9465:9464']

  nginx:
    <<: *service
    profiles: [replicas]
    image: nginx:stable-alpine
    # Without DAC_OVERRIDE, root cannot read a private key that another user owns.
    cap_add: [CHOWN, DAC_OVERRIDE, SETGID, SETUID, NET_BIND_SERVICE]
    tmpfs: [/run, /var/cache/nginx]
    volumes:
      - ./nginx/ai-regulations.conf:/etc/nginx/conf.d/default.conf:ro
      - ./nginx/replicas-compose.conf:/etc/nginx/ai-regulations/replicas.conf:ro
      - ./secrets/tls:/etc/nginx/ai-regulations/tls:ro
    extra_hosts:
      sidecar-1: ${REPLICA_NET:-172.30.81}.11
      sidecar-2: ${REPLICA_NET:-172.30.81}.12
    networks:
      replicas: { ipv4_address: '${REPLICA_NET:-172.30.81}.10' }
    ports: ['${PUBLISH_NGINX:-443}:443']
    stop_grace_period: 60s

  redis:
    <<: *service
    profiles: [replicas]
    image: redis:7-alpine
    user: redis
    # Nothing goes to disk. When it is full, what was used longest ago goes first.
    command: redis-server --save '' --maxmemory 256mb --maxmemory-policy volatile-lru
    mem_limit: 384m
    networks:
      replicas: { ipv4_address: '${REPLICA_NET:-172.30.81}.20' }

networks:
  backend:
    external: true
    name: ${BACKEND_NETWORK:?Copy compose.env.example to .env, and name the backend's network there.}
  replicas:
    ipam:
      config:
        - subnet: ${REPLICA_NET:-172.30.81}.0/24

volumes:
  audit:
  records:

secrets:
  jwt_secret:
    file: secrets/jwt_secret
