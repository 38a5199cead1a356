apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: firewall
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: XFirewall}
  resources:
  - name: group
    base:
      apiVersion: ec2.aws.upbound.io/v1beta1
      kind: SecurityGroup
      spec:
        forProvider:
          region: eu-central-1
          name: workers
          description: Worker nodes
          vpcId: vpc-0aaa
    patches:
    - type: ToCompositeFieldPath
      fromFieldPath: status.atProvider.id
      toFieldPath: status.groupId
  - name: egress
    base:
      apiVersion: ec2.aws.upbound.io/v1beta1
      kind: SecurityGroupRule
      spec:
        forProvider:
          region: eu-central-1
          type: egress
          protocol: "-1"
          fromPort: 0
          toPort: 65535
          cidrBlocks: [0.0.0.0/0]
    patches:
    - fromFieldPath: status.groupId
      toFieldPath: spec.forProvider.securityGroupId
      policy: {fromFieldPath: Required}
  - name: ingress
    base:
      apiVersion: ec2.aws.upbound.io/v1beta1
      kind: SecurityGroupRule
      spec:
        forProvider:
          region: eu-central-1
          type: ingress
          protocol: "-1"
          fromPort: 0
          toPort: 65535
    patches:
    - fromFieldPath: status.groupId
      toFieldPath: spec.forProvider.securityGroupId
      policy: {fromFieldPath: Required}
    - fromFieldPath: status.groupId
      toFieldPath: spec.forProvider.sourceSecurityGroupId
