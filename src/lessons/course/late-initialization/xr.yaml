apiVersion: example.org/v1
kind: Fleet
metadata:
  name: web
  namespace: demo
spec:
  startWith: 2
