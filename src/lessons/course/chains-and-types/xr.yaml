apiVersion: example.org/v1
kind: Cache
metadata:
  name: sessions
  namespace: demo
spec:
  memoryGi: 2
