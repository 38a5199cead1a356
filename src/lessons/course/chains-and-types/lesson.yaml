title: Chains and types
summary: Why %d prints %!d(float64=…).
section: Transforms
order: 120
text: |
  Every value in a chain has a Go type. In a pipeline, each number from the XR is a **float64**, even `2`. So `%d`
  garbles it, and `%v` prints a large one with an exponent. With Crossplane 1's `spec.resources` the same number is an
  int64, and this chain works.

  Choose the patch's verdict in the editor, then *Open in the transform lab*, to see each stage in both modes.
task: |
  `maxmemory` should read `2097152kb`. Repair the chain.
hint: |
  Convert to `int64` before the format. `%.0f` would do too.
goal:
- expect:
  - {resource: settings, field: data.maxmemory, equals: 2097152kb}
- given: {xr.yaml: {spec: {memoryGi: 16}}}
  expect:
  - {resource: settings, field: data.maxmemory, equals: 16777216kb}
solution:
- find: 'math: {type: Multiply, multiply: 1048576}'
  replace: |-
    math: {type: Multiply, multiply: 1048576}
              - type: convert
                convert: {toType: int64}
