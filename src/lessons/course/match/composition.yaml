apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: server
spec:
  compositeTypeRef:
    apiVersion: example.org/v1
    kind: Server
  mode: Pipeline
  pipeline:
  - step: patch-and-transform
    functionRef:
      name: function-patch-and-transform
    input:
      apiVersion: pt.fn.crossplane.io/v1beta1
      kind: Resources
      resources:
      - name: server
        base:
          apiVersion: ec2.aws.m.upbound.io/v1beta1
          kind: Instance
          spec:
            forProvider:
              region: eu-west-1
              ami: ami-0aaa
        patches:
        - fromFieldPath: spec.stage
          toFieldPath: spec.forProvider.instanceType
