title: A subnet for each zone
summary: AWS. A Go template loops over the XR, and selectors find the VPC.
section: Starters
order: 20
acts:
- name: Two zones
  verdicts: [settled]
  expect:
  - {resource: subnet-b, field: spec.forProvider.cidrBlock, equals: 10.0.1.0/24}
  - {resource: subnet-b, field: spec.forProvider.vpcId, sameAs: {resource: vpc, field: status.atProvider.id}}
  beats:
  - text: |
      Patches cannot loop, and templates can. `range` writes one Subnet for each of the XR's zones, and takes its
      address block from the index.
    show: {resource: subnet-b, field: spec.forProvider.cidrBlock, mark: "range $index"}
  - text: |
      The template never sees the VPC's ID. Each subnet has a `vpcIdSelector`, and the provider waits until a VPC of the
      same XR has one.
    show: {pane: reconcile, resource: subnet-a, step: reference, outcome: waiting, mark: vpcIdSelector}
  - text: |
      The provider then writes `vpcId` into the subnet's spec itself, and Terraform gets it as `vpc_id`.
    show: {pane: terraform, resource: subnet-a, in: config, field: vpc_id}
- name: Three zones
  changes:
  - {find: "zones: [a, b]", replace: "zones: [a, b, c]"}
  verdicts: [settled]
  expect:
  - {resource: subnet-c, field: spec.forProvider.availabilityZone, equals: eu-west-1c}
  beats:
  - text: |
      One more zone in `xr.yaml` gives one more subnet, with no change to the Composition.
    show: {resource: subnet-c, field: spec.forProvider.availabilityZone, mark: "[a, b, c]"}
