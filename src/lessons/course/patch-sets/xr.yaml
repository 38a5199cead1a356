apiVersion: example.org/v1
kind: Intake
metadata:
  name: uploads
  namespace: demo
spec:
  region: eu-west-1
  team: media
