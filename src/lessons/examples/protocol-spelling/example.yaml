title: Two spellings of one protocol
summary: The spec says 6, the read says tcp, and they never agree.
section: The bugs that started Patchbay
order: 140
acts:
- name: Then
  verdicts: [failing]
  findings: [two-spellings]
  expect:
  - {resource: edge-ssh, in: state, field: protocol, equals: tcp}
  beats:
  - text: |
      This rule is written with protocol `"6"`, the number of TCP, and is created without trouble. The preset brings back
      the read of Terraform 0.7, from [the report](https://github.com/hashicorp/terraform/issues/8129).
    show: {pane: terraform, resource: edge-ssh, step: cloud-write, title: Create, in: config, field: protocol, mark: "protocol:"}
  - text: |
      That read gives the protocol back as `tcp`. The plan sees a change, in a field that forces replacement.
    show: {pane: reconcile, resource: edge-ssh, finding: two-spellings}
  - text: |
      Terraform replaced the rule on every apply. Upjet never replaces a resource, so under it the same read is a
      refusal that does not end. Write `tcp` in the spec, and it settles.
    show: {pane: reconcile, resource: edge-ssh, step: cloud-write, outcome: failed}
- name: Today
  changes:
  - {find: "presets: [nacl-protocol-names]", replace: "presets: []"}
  verdicts: [settled]
  expect:
  - {resource: edge-ssh, field: status.atProvider.protocol, equals: "6"}
  beats:
  - text: |
      With the preset off, the read keeps the number, and the plan takes a name and its number as equal. Either spelling
      settles.
    show: {resource: edge-ssh, field: status.atProvider.protocol, mark: "presets:"}
