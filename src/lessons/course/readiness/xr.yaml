apiVersion: example.org/v1
kind: Disk
metadata:
  name: scratch
  namespace: demo
spec:
  size: 10Gi
