title: Math
summary: Multiply a number, and keep it within bounds.
section: Transforms
order: 50
text: |
  `math` has three types, each with a setting of the same name: `Multiply`, `ClampMin` and `ClampMax`. The setting is
  a whole number. There is no adding or dividing.

  ```yaml
  transforms:
  - type: math
    math: {type: Multiply, multiply: 2}
  - type: math
    math: {type: ClampMax, clampMax: 9}
  ```

  Each transform takes the output of the one before.
task: |
  The XR counts in days, and the queue in seconds. Convert them, and keep the result from 60 to 1209600 seconds, which
  is what SQS accepts.
hint: |
  A day has 86400 seconds. Multiply first, then clamp twice.
goal:
- expect:
  - {resource: queue, field: spec.forProvider.messageRetentionSeconds, equals: 345600}
- given: {xr.yaml: {spec: {keepDays: 0}}}
  expect:
  - {resource: queue, field: spec.forProvider.messageRetentionSeconds, equals: 60}
- given: {xr.yaml: {spec: {keepDays: 30}}}
  expect:
  - {resource: queue, field: spec.forProvider.messageRetentionSeconds, equals: 1209600}
solution:
- find: 'toFieldPath: spec.forProvider.messageRetentionSeconds'
  replace: |-
    toFieldPath: spec.forProvider.messageRetentionSeconds
              transforms:
              - type: math
                math: {type: Multiply, multiply: 86400}
              - type: math
                math: {type: ClampMin, clampMin: 60}
              - type: math
                math: {type: ClampMax, clampMax: 1209600}
