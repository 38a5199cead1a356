apiVersion: example.org/v1
kind: Site
metadata:
  name: shop
  namespace: demo
spec:
  url: https://shop.example.org/
