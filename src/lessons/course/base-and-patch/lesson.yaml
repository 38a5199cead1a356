title: Base and patch
summary: Copy a field of the XR into a resource.
section: Patches
order: 10
text: |
  A Composition turns one composite resource, the *XR* in `xr.yaml`, into other resources. Each starts as a `base`,
  which is the same for every XR. Then its `patches` run in order, each copying one field of the XR over the base.

  The verdict beside a patch in the editor shows what it wrote.
task: |
  The XR asks for `eu-west-1`, but the bucket stays in the base's `us-east-1`. Add a patch so that the bucket follows
  the XR's `spec.region`.
hint: |
  Copy the patch that is there. Read `spec.region`, and write `spec.forProvider.region`. Changing the base would suit
  only this one XR.
goal:
- expect:
  - {resource: bucket, field: spec.forProvider.region, equals: eu-west-1}
- given: {xr.yaml: {spec: {region: ap-south-1}}}
  expect:
  - {resource: bucket, field: spec.forProvider.region, equals: ap-south-1}
solution:
- find: 'toFieldPath: spec.forProvider.tags.team'
  replace: |-
    toFieldPath: spec.forProvider.tags.team
            - fromFieldPath: spec.region
              toFieldPath: spec.forProvider.region
