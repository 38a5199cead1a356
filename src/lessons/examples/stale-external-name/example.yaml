title: The ID that was never updated
summary: A re-created resource keeps its old external name, and a restart leaks it.
section: The bugs that started Patchbay
order: 160
acts:
- name: Then
  verdicts: [settled, settled, settled]
  findings: [stale-external-name, unmanaged-cloud-object]
  beats:
  - text: |
      An attachment is created, and its ID becomes its external name. Then the Scenario deletes it in the cloud. The
      preset brings back Terrajet 0.2, as in [the report](https://github.com/crossplane/terrajet/issues/122).
    show: {pane: reconcile, resource: link, step: event, phase: 2}
  - text: |
      The provider creates it again, with a new ID. But it writes the external name only while that is empty, so the old
      ID stays. Its state file has the new one, and all looks healthy.
    show: {resource: link, step: round, phase: 2, nth: 3, field: "metadata.annotations[crossplane.io/external-name]"}
  - text: |
      The provider restarts and loses its files. It looks for the old ID, finds nothing, and creates a third attachment.
      The second is still in the cloud, and nothing manages it.
    show: {pane: reconcile, resource: link, finding: unmanaged-cloud-object}
- name: Today
  changes:
  - {find: "presets: [terrajet-0.2]", replace: "presets: []"}
  verdicts: [settled, settled, settled]
  expect:
  - resource: link
    field: metadata.annotations[crossplane.io/external-name]
    sameAs: {resource: link, field: status.atProvider.id}
  beats:
  - text: |
      Since Terrajet 0.3.0, a new ID always overwrites the external name. With the preset off, the attachment is still
      created again, but the restart finds it and nothing leaks.
    show: {pane: reconcile, resource: link, step: cloud-write, phase: 2, mark: "presets:"}
