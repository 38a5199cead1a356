apiVersion: example.org/v1
kind: Disk
metadata:
  name: scratch
  namespace: demo
spec:
  zones: [eu-west-1b, eu-west-1c]
  team: media
