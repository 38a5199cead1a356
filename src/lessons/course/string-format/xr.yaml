apiVersion: example.org/v1
kind: Access
metadata:
  name: reports
  namespace: demo
spec:
  policy: ReadOnlyAccess
