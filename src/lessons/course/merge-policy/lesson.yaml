title: Merge policies
summary: Add to a map in place of replacing it.
section: Composing resources
order: 150
text: |
  A patch replaces its target whole, so a map from the XR wipes out the base's. `policy.toFieldPath` merges them:

  - `MergeObjects` keeps the target's value where both have a key.
  - `ForceMergeObjects` takes the source's.
  - Either, with `AppendArrays` at the end of its name, also appends lists.
task: |
  Keep the base's `owner` tag beside the XR's tags. An XR must not be able to change it.
hint: |
  Add `policy: {toFieldPath: MergeObjects}` to the patch.
goal:
- expect:
  - {resource: bucket, field: spec.forProvider.tags.team, equals: media}
  - {resource: bucket, field: spec.forProvider.tags.owner, equals: platform}
- given: {xr.yaml: {spec: {tags: {owner: me, cost: low}}}}
  expect:
  - {resource: bucket, field: spec.forProvider.tags.owner, equals: platform}
  - {resource: bucket, field: spec.forProvider.tags.cost, equals: low}
solution:
- find: 'toFieldPath: spec.forProvider.tags'
  replace: |-
    toFieldPath: spec.forProvider.tags
              policy:
                toFieldPath: MergeObjects
