apiVersion: ec2.aws.upbound.io/v1beta2
kind: Instance
metadata:
  name: jump
spec:
  forProvider:
    region: eu-west-1
    ami: ami-0aaa
    instanceType: t3.micro
    userData: |
      #!/bin/bash
      echo hello
