apiVersion: example.org/v1alpha1
kind: XAccess
metadata:
  name: blue
spec:
  name: blue-cluster
