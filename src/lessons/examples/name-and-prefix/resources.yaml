apiVersion: ec2.aws.upbound.io/v1beta1
kind: SecurityGroup
metadata:
  name: nameless
spec:
  forProvider:
    region: eu-central-1
    description: No name given
    vpcId: vpc-0aaa
