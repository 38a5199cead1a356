apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: access
spec:
  compositeTypeRef:
    apiVersion: example.org/v1
    kind: Access
  mode: Pipeline
  pipeline:
  - step: patch-and-transform
    functionRef:
      name: function-patch-and-transform
    input:
      apiVersion: pt.fn.crossplane.io/v1beta1
      kind: Resources
      resources:
      - name: attachment
        base:
          apiVersion: iam.aws.m.upbound.io/v1beta1
          kind: RolePolicyAttachment
          spec:
            forProvider:
              role: reports
        patches:
        - fromFieldPath: spec.policy
          toFieldPath: spec.forProvider.policyArn
