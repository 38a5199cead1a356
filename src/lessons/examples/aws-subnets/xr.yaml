apiVersion: example.org/v1
kind: Network
metadata:
  name: lab
  namespace: demo
spec:
  region: eu-west-1
  zones: [a, b]
