title: From resource to Terraform
summary: See what Upjet sends, and set an external name.
section: Down to the cloud
order: 230
text: |
  Upjet providers are Terraform providers inside. Each field of `forProvider` becomes an argument in snake case: the
  Terraform pane shows `forceDestroy` as `force_destroy`.

  The argument that identifies a resource is often not in the spec at all. It comes from the annotation
  `crossplane.io/external-name`, which defaults to the object's own generated name.
task: |
  Terraform's `bucket` argument ignores the XR's `bucketName`. Patch the name to where Upjet looks for it.
hint: |
  Write to `metadata.annotations[crossplane.io/external-name]`.
goal:
- expect:
  - {resource: bucket, in: config, field: bucket, equals: acme-photos}
- given: {xr.yaml: {spec: {bucketName: acme-scans}}}
  expect:
  - {resource: bucket, in: config, field: bucket, equals: acme-scans}
solution:
- find: 'toFieldPath: spec.forProvider.bucket'
  replace: 'toFieldPath: metadata.annotations[crossplane.io/external-name]'
