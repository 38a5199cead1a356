apiVersion: example.org/v1
kind: Inbox
metadata:
  name: orders
  namespace: demo
spec:
  team: shop
  stage: prod
