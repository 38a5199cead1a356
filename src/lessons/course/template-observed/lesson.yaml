title: Observed state
summary: Read a resource that does not exist yet.
section: Go templates
order: 220
text: |
  A template can read other resources directly, under `.observed.resources`. But on the first reconcile there are
  none. `index` then fails, nothing is created, and so it fails for ever.

  `dig` walks down keys, and gives a default when one is missing. The default comes after the keys, and the map last:

  ```yaml
  {{ dig "spec" "size" "small" $xr }}
  ```
task: |
  Read the VPC's ID in a way that gives `""` until it exists.
hint: |
  Dig in `.observed`, through `"resources" "vpc" "resource" "status" "atProvider" "id"`.
goal:
- expect:
  - {resource: gateway, field: spec.forProvider.vpcId, sameAs: {resource: vpc, field: status.atProvider.id}}
- name: With another VPC ID
  expect:
  - {resource: gateway, field: spec.forProvider.vpcId, sameAs: {resource: vpc, field: status.atProvider.id}}
solution:
- find: '{{- $id := (index .observed.resources "vpc").resource.status.atProvider.id }}'
  replace: '{{- $id := dig "resources" "vpc" "resource" "status" "atProvider" "id" "" .observed }}'
