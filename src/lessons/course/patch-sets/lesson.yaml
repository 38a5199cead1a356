title: Patch sets
summary: Share patches between resources.
section: Composing resources
order: 140
text: |
  Patches that several resources need go in `patchSets`, under a name. A patch of `type: PatchSet` brings them in at
  its place in the list. A set applies only where it is named, and cannot include another.
task: |
  Add a patch to the set `common` that copies `spec.team` to the tag `team`. Then use the set for the queue too.
hint: |
  The tag is `spec.forProvider.tags.team`. The queue needs a `patches` list like the bucket's, level with its `base`.
goal:
- expect:
  - {resource: bucket, field: spec.forProvider.tags.team, equals: media}
  - {resource: queue, field: spec.forProvider.tags.team, equals: media}
  - {resource: queue, field: spec.forProvider.region, equals: eu-west-1}
- given: {xr.yaml: {spec: {region: ap-south-1, team: data}}}
  expect:
  - {resource: bucket, field: spec.forProvider.tags.team, equals: data}
  - {resource: queue, field: spec.forProvider.tags.team, equals: data}
  - {resource: queue, field: spec.forProvider.region, equals: ap-south-1}
solution:
- find: 'toFieldPath: spec.forProvider.region'
  replace: |-
    toFieldPath: spec.forProvider.region
            - fromFieldPath: spec.team
              toFieldPath: spec.forProvider.tags.team
- find: 'name: arrivals'
  replace: |-
    name: arrivals
            patches:
            - type: PatchSet
              patchSetName: common
