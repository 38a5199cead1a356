apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: intake
spec:
  compositeTypeRef:
    apiVersion: example.org/v1
    kind: Intake
  mode: Pipeline
  pipeline:
  - step: patch-and-transform
    functionRef:
      name: function-patch-and-transform
    input:
      apiVersion: pt.fn.crossplane.io/v1beta1
      kind: Resources
      patchSets:
      - name: common
        patches:
        - fromFieldPath: spec.region
          toFieldPath: spec.forProvider.region
      resources:
      - name: bucket
        base:
          apiVersion: s3.aws.m.upbound.io/v1beta1
          kind: Bucket
          spec:
            forProvider:
              region: us-east-1
        patches:
        - type: PatchSet
          patchSetName: common
      - name: queue
        base:
          apiVersion: sqs.aws.m.upbound.io/v1beta1
          kind: Queue
          spec:
            forProvider:
              region: us-east-1
              name: arrivals
