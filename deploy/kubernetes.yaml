# Runs a suite in shards as an Indexed Job, whose last index merges them:
#
#   kubectl apply -f kubernetes.yaml
#
# It needs the image of Dockerfile, and a ReadWriteMany claim named framestep, with the suite and the
# builds in its folder project. The report is written to results/UID/report, by the job's UID.
apiVersion: batch/v1
kind: Job
metadata:
  name: framestep
spec:
  completionMode: Indexed
  completions: 5 # SHARDS + 1
  parallelism: 5 # at least 2, since the merge waits for the shards
  backoffLimitPerIndex: 3
  podFailurePolicy:
    rules:
      # A pod that is evicted starts again at no cost, and keeps the verdicts that it had.
      - action: Ignore
        onPodConditions:
          - type: DisruptionTarget
      # These are the merge's verdict, or wrong usage. Trying again would change neither.
      - action: FailIndex
        onExitCodes:
          operator: In
          values: [1, 2, 3]
  template:
    metadata:
      labels:
        app.kubernetes.io/name: framestep
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      containers:
        - name: framestep
          image: framestep:latest
          imagePullPolicy: IfNotPresent
          workingDir: /project
          command:
            - /bin/sh
            - -c
            - |
              if [ "$JOB_COMPLETION_INDEX" -lt "$SHARDS" ]; then
                exec shard.sh "/results/$RUN" "$JOB_COMPLETION_INDEX" "$SHARDS" suite --builds=builds --jobs=2
              fi
              exec merge.sh "/results/$RUN" "$SHARDS" --jobs=2
          env:
            - name: SHARDS
              value: "4"
            - name: RUN
              valueFrom:
                fieldRef:
                  fieldPath: metadata.labels['batch.kubernetes.io/controller-uid']
          # Each of the two jobs may hold 2 GB before it fails.
          resources:
            requests: { cpu: "2", memory: 5Gi }
            limits: { memory: 5Gi }
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
            seccompProfile: { type: RuntimeDefault }
          volumeMounts:
            - { name: shared, subPath: project, mountPath: /project, readOnly: true }
            - { name: shared, subPath: results, mountPath: /results }
      volumes:
        - name: shared
          persistentVolumeClaim:
            claimName: framestep
---
# No build reaches the network. This stands in for --offline, which needs a capability to cut a program off.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: framestep
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: framestep
  policyTypes: [Ingress, Egress]
