title: Map
summary: Look a value up in a table.
section: Transforms
order: 30
text: |
  A patch's `transforms` change the value on its way. `map` looks it up in a table, so that users can say what they
  want in your words:

  ```yaml
  transforms:
  - type: map
    map:
      EU: eu-west-1
      US: us-east-2
  ```

  Its input must be a string. One that is not in the table is an error.
task: |
  Turn the size `small` into the instance type `t3.small`, and `large` into `m5.large`.
hint: |
  `transforms` goes under the patch, level with `toFieldPath`.
goal:
- expect:
  - {resource: server, field: spec.forProvider.instanceType, equals: t3.small}
- given: {xr.yaml: {spec: {size: large}}}
  expect:
  - {resource: server, field: spec.forProvider.instanceType, equals: m5.large}
solution:
- find: 'toFieldPath: spec.forProvider.instanceType'
  replace: |-
    toFieldPath: spec.forProvider.instanceType
              transforms:
              - type: map
                map:
                  small: t3.small
                  large: m5.large
