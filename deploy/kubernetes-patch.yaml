# Adds the sidecar to the backend's pod: kubectl patch deployment NAME --patch-file kubernetes-patch.yaml
# Set the image and MCP_ALLOWED_HOSTS first. See docs/deployment.md.
spec:
  template:
    spec:
      # Above SHUTDOWN_GRACE_MS. If the backend's own is longer, delete this line.
      terminationGracePeriodSeconds: 220
      containers:
        - name: ai-regulations-mcp
          image: registry.example.com/ai-regulations-mcp:1.2.0
          env:
            - { name: BACKEND_URL, value: 'http://127.0.0.1:8000' }
            - { name: MCP_ALLOWED_HOSTS, value: regulations.example.com }
            # The addresses of the ingress controller's pods. Without it, all users share one limit on failed sign-ins.
            # - { name: TRUSTED_PROXIES, value: 10.244.0.0/16 }
            # The address that users see, and sign-in through the browser.
            # - { name: PUBLIC_URL, value: 'https://regulations.example.com' }
            # - { name: OAUTH_ENABLED, value: 'true' }
            - { name: JWT_SECRET_FILE, value: /etc/ai-regulations-mcp/jwt_secret }
            # Always set: a Service named `mcp` or `metrics` would put a URL in them.
            - { name: MCP_PORT, value: '8001' }
            - { name: METRICS_PORT, value: '9464' }
          ports:
            - { name: mcp, containerPort: 8001 }
            - { name: mcp-metrics, containerPort: 9464 }
          # No readiness probe: one that failed would take the backend out of its Service too.
          livenessProbe:
            httpGet: { path: /healthz, port: mcp }
            initialDelaySeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
            # A process that hangs has nothing to finish.
            terminationGracePeriodSeconds: 5
          resources:
            requests: { cpu: 50m, memory: 512Mi }
            limits: { memory: 512Mi }
          securityContext:
            runAsNonRoot: true
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
            seccompProfile: { type: RuntimeDefault }
          volumeMounts:
            - { name: ai-regulations-mcp, mountPath: /etc/ai-regulations-mcp, readOnly: true }
      volumes:
        - name: ai-regulations-mcp
          secret: { secretName: ai-regulations-mcp }
