# A network whose subnet waits for its VPC's ID.
# Edit anything, or paste your own XR and Composition.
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
              enableDnsHostnames: true
        patches:
        - type: PatchSet
          patchSetName: common
        - fromFieldPath: spec.octet
          toFieldPath: spec.forProvider.cidrBlock
          transforms:
          - type: string
            string: {type: Format, fmt: 10.%v.0.0/16}
        - type: ToCompositeFieldPath
          fromFieldPath: status.atProvider.id
          toFieldPath: status.vpcId
      - name: subnet
        base:
          apiVersion: ec2.aws.m.upbound.io/v1beta1
          kind: Subnet
        patches:
        - type: PatchSet
          patchSetName: common
        - fromFieldPath: spec.octet
          toFieldPath: spec.forProvider.cidrBlock
          transforms:
          - type: string
            string: {type: Format, fmt: 10.%v.1.0/24}
        # Required holds the subnet back until the ID is known.
        - fromFieldPath: status.vpcId
          toFieldPath: spec.forProvider.vpcId
          policy:
            fromFieldPath: Required
      patchSets:
      - name: common
        patches:
        - fromFieldPath: spec.location
          toFieldPath: spec.forProvider.region
          transforms:
          - type: map
            map:
              EU: eu-west-1
              US: us-east-2
        - fromFieldPath: spec.team
          toFieldPath: spec.forProvider.tags.team
