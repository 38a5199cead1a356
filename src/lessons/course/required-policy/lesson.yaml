title: Required sources
summary: Hold a resource back until its input exists.
section: Composing resources
order: 170
text: |
  By default a patch with no source is skipped, and the resource is made without that field. With
  `policy.fromFieldPath: Required`, the resource is not created until the source exists.

  In a pipeline this guards only creation. A resource that already exists just loses the field.
task: |
  This XR names no `key`, yet its queue is created. Hold the queue back until there is one.
hint: |
  Add `policy: {fromFieldPath: Required}` to the patch that reads `spec.key`.
goal:
- expect:
  - {resource: queue, absent: true}
- given: {xr.yaml: {spec: {key: alias/orders}}}
  expect:
  - {resource: queue, field: spec.forProvider.kmsMasterKeyId, equals: alias/orders}
- given: {xr.yaml: {spec: {key: alias/shop}}}
  expect:
  - {resource: queue, field: spec.forProvider.kmsMasterKeyId, equals: alias/shop}
solution:
- find: 'toFieldPath: spec.forProvider.kmsMasterKeyId'
  replace: |-
    toFieldPath: spec.forProvider.kmsMasterKeyId
              policy:
                fromFieldPath: Required
