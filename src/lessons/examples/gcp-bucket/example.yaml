title: A bucket and its readers
summary: GCP. Transforms turn a team's words into a storage class and an IAM member.
section: Starters
order: 30
acts:
- name: As written
  verdicts: [settled]
  expect:
  - {resource: bucket, field: spec.forProvider.storageClass, equals: NEARLINE}
  - {resource: reader, field: spec.forProvider.member, equals: "group:finance@example.org"}
  beats:
  - text: |
      The XR says how often the data is read. A `map` transform turns `monthly` into Google's `NEARLINE`.
    show: {resource: bucket, step: transform, title: map}
  - text: |
      The IAM member finds its bucket with a selector. `matchControllerRef` limits the search to resources of the same XR.
    show: {resource: reader, step: reference, outcome: applied, mark: matchControllerRef}
  - text: |
      Upjet hands Terraform the same fields in snake case. `versioning`, an object in the spec, is a list of one block
      there. Try `access: yearly` in `xr.yaml`.
    show: {pane: terraform, resource: bucket, in: config, field: versioning, mark: "access: monthly"}
