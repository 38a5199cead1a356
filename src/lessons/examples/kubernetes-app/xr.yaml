apiVersion: example.org/v1
kind: App
metadata:
  name: shop
  namespace: demo
spec:
  image: nginx:1.27
  settings:
    GREETING: hello
