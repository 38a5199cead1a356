apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: access
spec:
  compositeTypeRef: {apiVersion: example.org/v1alpha1, kind: XAccess}
  resources:
  - name: policy
    base:
      apiVersion: iam.aws.upbound.io/v1beta1
      kind: Policy
      metadata:
        annotations:
          note: draft-text
      spec:
        forProvider:
          policy: '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": "ec2:DescribeImages", "Resource": "*"}]}'
    patches:
    - type: CombineFromComposite
      combine:
        variables: [{fromFieldPath: spec.name}]
        strategy: string
        string: {fmt: "%s-node-policy"}
      toFieldPath: metadata.name
    - type: FromCompositeFieldPath
      fromFieldPath: spec.name
      toFieldPath: metadata.annotations["note"]
      transforms:
      - type: match
        match:
          patterns:
          - {type: literal, literal: draft-text, result: Matched}
          fallbackTo: Value
          fallbackValue: NoMatch
