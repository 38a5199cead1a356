apiVersion: example.org/v1
kind: XFirewall
metadata:
  name: lab
spec: {}
