title: Match
summary: Choose by pattern, with a fallback.
section: Transforms
order: 40
text: |
  `match` tries patterns in order, and the first that fits gives its `result`. Unlike `map`, it has a fallback:

  ```yaml
  transforms:
  - type: match
    match:
      patterns:
      - type: literal
        literal: dev
        result: t3.micro
      fallbackValue: t3.small
  ```

  A pattern of `type: regexp` has a `regexp` in place of the `literal`. `fallbackTo: Input` keeps the value when
  nothing fits.
task: |
  Give `dev` a `t3.micro`, every stage that starts with `prod-` an `m5.large`, and any other a `t3.small`.
hint: |
  A regular expression matches anywhere unless you anchor it: write `^prod-`.
goal:
- expect:
  - {resource: server, field: spec.forProvider.instanceType, equals: m5.large}
- given: {xr.yaml: {spec: {stage: prod-us}}}
  expect:
  - {resource: server, field: spec.forProvider.instanceType, equals: m5.large}
- given: {xr.yaml: {spec: {stage: dev}}}
  expect:
  - {resource: server, field: spec.forProvider.instanceType, equals: t3.micro}
- given: {xr.yaml: {spec: {stage: preprod-eu}}}
  expect:
  - {resource: server, field: spec.forProvider.instanceType, equals: t3.small}
solution:
- find: 'toFieldPath: spec.forProvider.instanceType'
  replace: |-
    toFieldPath: spec.forProvider.instanceType
              transforms:
              - type: match
                match:
                  patterns:
                  - type: literal
                    literal: dev
                    result: t3.micro
                  - type: regexp
                    regexp: ^prod-
                    result: m5.large
                  fallbackValue: t3.small
