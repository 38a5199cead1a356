title: Convert
summary: Change a value's type.
section: Transforms
order: 110
text: |
  A patch keeps the type of what it copies, and the API server refuses a string where it wants a number. `convert`
  changes the type to `string`, `int64`, `float64` or `bool`.

  ```yaml
  transforms:
  - type: convert
    convert: {toType: string}
  ```

  With `format: quantity` it reads `1Gi` as a float64. With `format: json` it parses text into an `object` or an
  `array`.
task: |
  This XR holds strings. Give the volume its `size` as a number, and `encrypted` as a boolean.
hint: |
  Use `toType: int64` in one patch and `toType: bool` in the other.
goal:
- expect:
  - {resource: volume, field: spec.forProvider.size, equals: 20}
  - {resource: volume, field: spec.forProvider.encrypted, equals: true}
- given: {xr.yaml: {spec: {size: "100", encrypted: "false"}}}
  expect:
  - {resource: volume, field: spec.forProvider.size, equals: 100}
  - {resource: volume, field: spec.forProvider.encrypted, equals: false}
solution:
- find: 'toFieldPath: spec.forProvider.size'
  replace: |-
    toFieldPath: spec.forProvider.size
              transforms:
              - type: convert
                convert: {toType: int64}
- find: 'toFieldPath: spec.forProvider.encrypted'
  replace: |-
    toFieldPath: spec.forProvider.encrypted
              transforms:
              - type: convert
                convert: {toType: bool}
