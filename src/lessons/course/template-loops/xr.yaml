apiVersion: example.org/v1
kind: Inbox
metadata:
  name: shop
  namespace: demo
spec:
  queues: [orders, refunds]
