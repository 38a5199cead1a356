apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: fleet
spec:
  compositeTypeRef:
    apiVersion: example.org/v1
    kind: Fleet
  mode: Pipeline
  pipeline:
  - step: patch-and-transform
    functionRef:
      name: function-patch-and-transform
    input:
      apiVersion: pt.fn.crossplane.io/v1beta1
      kind: Resources
      resources:
      - name: group
        base:
          apiVersion: autoscaling.aws.m.upbound.io/v1beta1
          kind: AutoscalingGroup
          spec:
            forProvider:
              region: eu-west-1
              minSize: 1
              maxSize: 8
              vpcZoneIdentifier: [subnet-0aaa]
              launchTemplate: {id: lt-0aaa, version: "1"}
        patches:
        - fromFieldPath: spec.startWith
          toFieldPath: spec.initProvider.desiredCapacity
