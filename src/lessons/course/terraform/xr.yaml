apiVersion: example.org/v1
kind: Storage
metadata:
  name: photos
  namespace: demo
spec:
  bucketName: acme-photos
  disposable: true
