apiVersion: example.org/v1
kind: Site
metadata:
  name: shop
  namespace: demo
spec:
  host: shop.example.org
  origins: [example.org, example.com]
