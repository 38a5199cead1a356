apiVersion: example.org/v1
kind: Storage
metadata:
  name: photos
  namespace: demo
spec:
  tags:
    team: media
