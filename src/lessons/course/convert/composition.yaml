apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: disk
spec:
  compositeTypeRef:
    apiVersion: example.org/v1
    kind: Disk
  mode: Pipeline
  pipeline:
  - step: patch-and-transform
    functionRef:
      name: function-patch-and-transform
    input:
      apiVersion: pt.fn.crossplane.io/v1beta1
      kind: Resources
      resources:
      - name: volume
        base:
          apiVersion: ec2.aws.m.upbound.io/v1beta1
          kind: EBSVolume
          spec:
            forProvider:
              region: eu-west-1
              availabilityZone: eu-west-1a
        patches:
        - fromFieldPath: spec.size
          toFieldPath: spec.forProvider.size
        - fromFieldPath: spec.encrypted
          toFieldPath: spec.forProvider.encrypted
