# Keeps a record of every answer. Apply it after kubernetes-patch.yaml, in the same way.
# First make the claim `ai-regulations-records`, ReadWriteMany so that every pod can open every record.
# User 1000 must be able to write to it. No fsGroup is set here, since that would change the backend's volumes too.
spec:
  template:
    spec:
      containers:
        - name: ai-regulations-mcp
          env:
            - { name: RECORDS_DIR, value: /app/records }
          volumeMounts:
            - { name: ai-regulations-records, mountPath: /app/records }
      volumes:
        - name: ai-regulations-records
          persistentVolumeClaim: { claimName: ai-regulations-records }
