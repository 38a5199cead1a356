apiVersion: example.org/v1
kind: Access
metadata:
  name: reports
  namespace: demo
spec:
  role: arn:aws:iam::111122223333:role/reports
