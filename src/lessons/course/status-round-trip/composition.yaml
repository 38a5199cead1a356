apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: network
spec:
  compositeTypeRef:
    apiVersion: example.org/v1
    kind: Network
  mode: Pipeline
  pipeline:
  - step: patch-and-transform
    functionRef:
      name: function-patch-and-transform
    input:
      apiVersion: pt.fn.crossplane.io/v1beta1
      kind: Resources
      resources:
      - name: vpc
        base:
          apiVersion: ec2.aws.m.upbound.io/v1beta1
          kind: VPC
          spec:
            forProvider:
              region: eu-west-1
        patches:
        - fromFieldPath: spec.cidr
          toFieldPath: spec.forProvider.cidrBlock
      - name: gateway
        base:
          apiVersion: ec2.aws.m.upbound.io/v1beta1
          kind: InternetGateway
          spec:
            forProvider:
              region: eu-west-1
        patches:
        - fromFieldPath: status.vpcId
          toFieldPath: spec.forProvider.vpcId
