apiVersion: ec2.aws.upbound.io/v1beta1
kind: NetworkACL
metadata:
  name: edge
spec:
  forProvider:
    region: eu-west-1
    vpcId: vpc-0aaa
---
apiVersion: ec2.aws.upbound.io/v1beta1
kind: NetworkACLRule
metadata:
  name: edge-ssh
spec:
  forProvider:
    region: eu-west-1
    networkAclIdRef: {name: edge}
    ruleNumber: 200
    egress: false
    protocol: "6"
    ruleAction: allow
    cidrBlock: 10.0.0.0/16
    fromPort: 22
    toPort: 22
