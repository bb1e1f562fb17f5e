# From the repository's root: docker build -f deploy/Dockerfile -t ai-regulations-mcp .
ARG NODE_IMAGE=node:26-slim

FROM ${NODE_IMAGE} AS build
WORKDIR /app
COPY .npmrc package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY . ./
RUN npm run build

FROM ${NODE_IMAGE} AS dependencies
WORKDIR /app
COPY .npmrc package.json package-lock.json ./
RUN npm ci --ignore-scripts --omit=dev

FROM ${NODE_IMAGE}
WORKDIR /app
# For AUDIT_LOG and RECORDS_DIR. A volume that is mounted on either takes this owner.
RUN install -d -o 1000 -g 1000 audit records
COPY --from=dependencies /app/node_modules ./node_modules/
COPY --from=build /app/dist ./dist/
COPY package.json deploy/healthcheck.js ./
ENV NODE_ENV=production
ENV MCP_HOST=0.0.0.0
# Left alone, V8 lets garbage grow past a limit of 512 MiB.
ENV NODE_OPTIONS="--max-old-space-size=192 --max-semi-space-size=4"
# Left alone, glibc keeps the memory of large replies after they are freed.
ENV MALLOC_ARENA_MAX="1"
ENV MALLOC_MMAP_THRESHOLD_="65536"
# By number, so that Kubernetes can verify runAsNonRoot.
USER 1000:1000
EXPOSE 8001
HEALTHCHECK --interval=10s --timeout=5s --start-period=20s CMD ["node", "healthcheck.js"]
ENTRYPOINT ["node", "dist/cli/main.js"]
CMD ["serve"]
