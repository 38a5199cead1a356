apiVersion: example.org/v1
kind: Network
metadata:
  name: lab
  namespace: demo
spec:
  location: EU
  octet: 40
