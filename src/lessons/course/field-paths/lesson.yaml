title: Field paths
summary: Reach into lists, and keys that have dots.
section: Patches
order: 20
text: |
  In a field path, each dot is a step down. Brackets take a list's item, counted from 0, or a key that has dots of its
  own:

  ```yaml
  spec.ports[0].name
  metadata.labels[example.org/tier]
  ```

  A patch whose source does not exist is skipped, and a cluster says nothing about it.
task: |
  Repair both patches. The volume belongs in the first of the XR's `zones`, and the team goes in a tag named
  `example.org/team`.
hint: |
  The first item is `spec.zones[0]`. Without brackets, `tags.example.org/team` means a key `org/team` inside a map
  `example`.
goal:
- expect:
  - {resource: volume, field: spec.forProvider.availabilityZone, equals: eu-west-1b}
  - {resource: volume, field: "spec.forProvider.tags[example.org/team]", equals: media}
- given: {xr.yaml: {spec: {zones: [eu-west-1c], team: data}}}
  expect:
  - {resource: volume, field: spec.forProvider.availabilityZone, equals: eu-west-1c}
  - {resource: volume, field: "spec.forProvider.tags[example.org/team]", equals: data}
solution:
- find: 'fromFieldPath: spec.zone'
  replace: 'fromFieldPath: spec.zones[0]'
- find: 'toFieldPath: spec.forProvider.tags.example.org/team'
  replace: 'toFieldPath: spec.forProvider.tags[example.org/team]'
