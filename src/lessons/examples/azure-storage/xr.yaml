apiVersion: example.org/v1
kind: XStorage
metadata:
  name: reports
spec:
  location: westeurope
  team: finance
  number: 7
  redundancy: zones
