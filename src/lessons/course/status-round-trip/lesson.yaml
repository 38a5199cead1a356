title: A status round trip
summary: Pass an ID from one resource to another.
section: Composing resources
order: 160
text: |
  One resource cannot patch another. The value goes by way of the XR: a `ToCompositeFieldPath` patch reads a resource
  and writes the XR's status, and an ordinary patch reads it from there.

  That takes several reconciles, which the Reconcile pane shows. On a cluster, the XRD must declare the status field
  too.
task: |
  The gateway waits for `status.vpcId`, which nothing writes. Add a patch to the VPC that puts its ID there.
hint: |
  The patch has `type: ToCompositeFieldPath`. A managed resource reports its ID in `status.atProvider.id`.
goal:
- expect:
  - {resource: lab, field: status.vpcId, sameAs: {resource: vpc, field: status.atProvider.id}}
  - {resource: gateway, field: spec.forProvider.vpcId, sameAs: {resource: vpc, field: status.atProvider.id}}
- name: With another VPC ID
  expect:
  - {resource: gateway, field: spec.forProvider.vpcId, sameAs: {resource: vpc, field: status.atProvider.id}}
solution:
- find: 'toFieldPath: spec.forProvider.cidrBlock'
  replace: |-
    toFieldPath: spec.forProvider.cidrBlock
            - type: ToCompositeFieldPath
              fromFieldPath: status.atProvider.id
              toFieldPath: status.vpcId
