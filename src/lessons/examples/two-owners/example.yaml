title: Two owners of one rule list
summary: Inline and standalone rules undo each other for ever.
section: The bugs that started Patchbay
order: 130
acts:
- name: Then
  verdicts: [looping]
  findings: [two-owners]
  beats:
  - text: |
      A rule vanishes on one apply and comes back on the next.
      [The report](https://github.com/hashicorp/terraform/issues/8129) is about plain Terraform, so the Scenario allows
      inline rules and has all resources observe before any acts, as in one Terraform run.
    show: {pane: reconcile, resource: edge, mark: "presets:"}
  - text: |
      An ACL with any inline rule owns the whole list. It reads the standalone SSH rule, finds it missing from its own
      `ingress`, and removes it.
    show: {pane: reconcile, resource: edge, step: cloud-write, title: Update, mark: "ingress:"}
  - text: |
      The standalone rule then finds itself gone, and is created again. That repeats every two rounds. Keep rules inline
      or standalone, never both.
    show: {pane: reconcile, resource: edge-ssh, step: cloud-write, title: Create, nth: 2}
- name: Today
  changes:
  - {find: "presets: [inline-rules]", replace: "presets: []"}
  verdicts: [settled]
  expect:
  - {resource: edge-ssh, condition: Ready}
  beats:
  - text: |
      Terraform only documented this. Upjet avoids it: a NetworkACL's `ingress` is in its status alone. With the preset
      off the loop is gone, but the inline HTTPS rule does nothing. Write it as a NetworkACLRule too.
    show: {pane: reconcile, resource: edge, finding: field-not-in-catalogue}
