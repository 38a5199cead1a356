title: A name and a prefix
summary: Late initialization copies two fields that Terraform allows only one of.
section: The bugs that started Patchbay
order: 120
acts:
- name: Then
  verdicts: [failing]
  findings: [late-init-breaks-config]
  expect:
  - {resource: nameless, field: spec.forProvider.namePrefix, equals: terraform-}
  beats:
  - text: |
      This security group has no name, so Terraform makes one up that starts with `terraform-`. The preset brings back
      provider-jet-aws 0.5, as in [the report](https://github.com/crossplane-contrib/provider-jet-aws/issues/225).
    show: {pane: reconcile, resource: nameless, step: cloud-write}
  - text: |
      Terraform's read works `name_prefix` out from that name. Late initialization copies both into the spec.
    show: {resource: nameless, finding: late-init-breaks-config}
  - text: |
      The two arguments conflict, so the group never syncs again. Add `name: workers` under `forProvider` to see the way
      round it.
    show: {pane: terraform, resource: nameless, step: validate-config, outcome: failed, mark: forProvider}
- name: Today
  changes:
  - {find: "presets: [jet-aws-0.5]", replace: "presets: []"}
  verdicts: [settled]
  expect:
  - {resource: nameless, field: spec.forProvider.name, absent: true}
  - {resource: nameless, field: spec.forProvider.namePrefix, absent: true}
  beats:
  - text: |
      With the preset off, the group settles. Today's provider has no `namePrefix` and does not late-initialize `name`,
      which shows only in the status.
    show: {resource: nameless, field: status.atProvider.name, mark: "presets:"}
