title: A subnet that waits for its VPC
summary: AWS. Patches, an XRD default, and an ID that travels through the XR's status.
section: Starters
order: 10
acts:
- name: As written
  verdicts: [settled]
  expect:
  - {resource: vpc, field: spec.forProvider.region, equals: eu-west-1}
  - {resource: vpc, field: spec.forProvider.tags.team, equals: platform}
  - {resource: subnet, field: spec.forProvider.vpcId, sameAs: {resource: vpc, field: status.atProvider.id}}
  beats:
  - text: |
      One `Network` becomes a VPC and a subnet. The XR never names a team: the tag comes from the XRD's default.
    show: {resource: vpc, field: spec.forProvider.tags.team, mark: "default: platform"}
  - text: |
      A `map` transform turns the XR's `EU` into a region. The selected step shows its input and output, with their Go
      types.
    show: {resource: vpc, step: transform, title: map}
  - text: |
      In round 1 the VPC has no ID yet. The subnet's patch is `Required`, so it waits and the subnet is held back.
    show: {resource: subnet, step: patch, outcome: waiting}
  - text: |
      Once the VPC reports its ID, a `ToCompositeFieldPath` patch copies it to the XR's status. The subnet reads it from
      there on the next reconcile.
    show: {pane: reconcile, resource: vpc, step: patch, title: status.atProvider.id, outcome: applied}
  - text: |
      This is the Terraform JSON that Upjet makes of the subnet. Now change anything: results follow as you type.
    show: {pane: terraform, resource: subnet, in: config, field: vpc_id}
