apiVersion: example.org/v1
kind: Server
metadata:
  name: web
  namespace: demo
spec:
  team: Media
  script: echo hello
