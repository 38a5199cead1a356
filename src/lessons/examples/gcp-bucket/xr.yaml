apiVersion: example.org/v1
kind: Archive
metadata:
  name: invoices
  namespace: demo
spec:
  location: eu
  access: monthly
  readers: finance
