apiVersion: example.org/v1
kind: Storage
metadata:
  name: photos
  namespace: demo
spec:
  region: eu-west-1
  costCenter: "4100"
