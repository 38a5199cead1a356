title: The security group that lost its ports
summary: Late initialization breaks a healthy group's spec, and then it cannot be deleted.
section: The bugs that started Patchbay
order: 110
acts:
- name: Then
  verdicts: [failing, failing]
  findings: [late-init-breaks-config, deletion-blocked]
  expect:
  - {resource: group, field: "spec.forProvider.ingress[0].protocol", equals: "-1"}
  - {resource: group, field: "spec.forProvider.ingress[0].fromPort", absent: true}
  beats:
  - text: |
      A security group is healthy until two rules for all protocols are added. Then it stops syncing, though nobody
      touched it. The Scenario's preset brings back provider-jet-aws 0.5, as in
      [the report](https://github.com/crossplane-contrib/provider-jet-aws/issues/225).
    show: {pane: reconcile, resource: group, mark: "presets:"}
  - text: |
      The rules change the cloud object that the group also reads. AWS keeps no ports for protocol `-1`, so
      `toPort: 65535` reads back as 0.
    show: {pane: reconcile, resource: ingress, step: cloud-write, title: Create}
  - text: |
      Late initialization copies both rules into the group's spec. It takes a zero for a value that is not set, so
      `fromPort` and `toPort` are dropped.
    show: {resource: group, finding: late-init-breaks-config}
  - text: |
      Terraform requires both ports. From now on every refresh fails, with four "Missing required argument" errors.
    show: {pane: terraform, resource: group, step: validate-config, outcome: failed}
  - text: |
      The Scenario now deletes the XR. The provider observes before it deletes, so it never gets there, and the group
      stays in the cloud.
    show: {pane: reconcile, resource: group, finding: deletion-blocked}
- name: Today
  changes:
  - {find: "presets: [jet-aws-0.5]", replace: "presets: []"}
  verdicts: [settled, settled]
  beats:
  - text: |
      The same input, with the preset off. Today `ingress` and `egress` are only in a group's status, so there is
      nothing to late-initialize. The group settles, and can be deleted.
    show: {pane: reconcile, resource: group, step: cloud-write, title: Delete, mark: "presets:"}
