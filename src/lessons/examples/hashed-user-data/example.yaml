title: All green, and garbage in the cloud
summary: An instance is Ready and Synced, but it got the hash of its user data.
section: The bugs that started Patchbay
order: 150
acts:
- name: Then
  verdicts: [settled]
  findings: [cloud-differs-from-spec]
  expect:
  - {resource: jump, condition: Ready}
  - {resource: jump, condition: Synced}
  - {resource: jump, in: cloud, field: user_data, equals: 7ab9e1ebee7aa7f6ab88b6001c017d19c3e27d14}
  beats:
  - text: |
      This instance is Ready and Synced, and its spec holds a script. Yet the machine never got that script. The preset
      brings back Upjet 1.1.0, as in [the report](https://github.com/crossplane/upjet/issues/358).
    show: {resource: jump, field: spec.forProvider.userData}
  - text: |
      Terraform kept only a SHA-1 of `user_data` in its state, by way of a *state function*. Upjet applied that function
      to the arguments too, before Terraform saw them.
    show: {pane: terraform, resource: jump, finding: cloud-differs-from-spec}
  - text: |
      So the cloud receives the hash in place of the script. The read hashes it again, and so does the diff: both sides
      agree, and no change ever shows.
    show: {resource: jump, in: cloud, field: user_data}
- name: Today
  changes:
  - {find: "presets: [upjet-1.1.0]", replace: "presets: []"}
  verdicts: [settled]
  expect:
  - {resource: jump, in: cloud, field: user_data, sameAs: {resource: jump, field: spec.forProvider.userData}}
  beats:
  - text: |
      With the preset off, the cloud gets the script. Upjet 1.3.0 fixed this, and version 6 of Terraform's AWS provider
      no longer hashes user data at all.
    show: {resource: jump, in: cloud, field: user_data, mark: "presets:"}
