title: A storage account in its group
summary: Azure. A Crossplane 1 Composition with spec.resources, and a combined external name.
section: Starters
order: 40
acts:
- name: As written
  verdicts: [settled]
  expect:
  - {resource: account, in: config, field: name, equals: stfinance007}
  - {resource: account, field: spec.forProvider.accountReplicationType, equals: ZRS}
  beats:
  - text: |
      Azure allows only lower-case letters and digits in an account's name. A `CombineFromComposite` patch builds one
      from two fields of the XR, and sets it as the external name.
    show: {resource: account, step: patch, title: external-name}
  - text: |
      The external name becomes Terraform's `name`, and the selector has filled in `resource_group_name`.
    show: {pane: terraform, resource: account, in: config, field: name}
  - text: |
      This Composition uses `spec.resources`, where `7` is an int64 and `%03d` works. In a pipeline it would be a
      float64. Crossplane 2 has only pipelines: convert it with the button above the editor, and see what becomes of
      the format.
    show: {resource: account, field: "metadata.annotations[crossplane.io/external-name]", mark: "st%s%03d"}
