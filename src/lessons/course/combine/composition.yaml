apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: inbox
spec:
  compositeTypeRef:
    apiVersion: example.org/v1
    kind: Inbox
  mode: Pipeline
  pipeline:
  - step: patch-and-transform
    functionRef:
      name: function-patch-and-transform
    input:
      apiVersion: pt.fn.crossplane.io/v1beta1
      kind: Resources
      resources:
      - name: queue
        base:
          apiVersion: sqs.aws.m.upbound.io/v1beta1
          kind: Queue
          spec:
            forProvider:
              region: eu-west-1
        patches:
        - fromFieldPath: spec.team
          toFieldPath: spec.forProvider.name
