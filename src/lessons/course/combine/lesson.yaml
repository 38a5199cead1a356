title: Combine
summary: Build one value from several fields.
section: Composing resources
order: 130
text: |
  A transform sees only one value. To use several, a `CombineFromComposite` patch has `combine` in place of
  `fromFieldPath`:

  ```yaml
  - type: CombineFromComposite
    combine:
      variables:
      - fromFieldPath: spec.host
      - fromFieldPath: spec.path
      strategy: string
      string: {fmt: "%s/%s"}
    toFieldPath: data.url
  ```

  If any variable is missing, the whole patch is skipped.
task: |
  Name the queue after its team and stage, as in `shop-prod-inbox`.
hint: |
  The format is `"%s-%s-inbox"`, with the variables in that order.
goal:
- expect:
  - {resource: queue, field: spec.forProvider.name, equals: shop-prod-inbox}
- given: {xr.yaml: {spec: {team: data, stage: dev}}}
  expect:
  - {resource: queue, field: spec.forProvider.name, equals: data-dev-inbox}
solution:
- find: 'fromFieldPath: spec.team'
  replace: |-
    type: CombineFromComposite
              combine:
                variables:
                - fromFieldPath: spec.team
                - fromFieldPath: spec.stage
                strategy: string
                string: {fmt: "%s-%s-inbox"}
