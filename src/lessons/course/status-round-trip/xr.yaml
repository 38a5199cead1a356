apiVersion: example.org/v1
kind: Network
metadata:
  name: lab
  namespace: demo
spec:
  cidr: 10.0.0.0/16
