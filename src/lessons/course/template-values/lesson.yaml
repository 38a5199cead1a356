title: Values in a template
summary: Print fields, with defaults and quotes.
section: Go templates
order: 200
text: |
  function-go-templating prints text, and then reads that text as YAML. `{{ … }}` prints a value, and `|` passes it
  through a function, such as `upper`, `quote` or `default "x"`.

  Two things go wrong on the way. A missing field prints as `<no value>`. And a string such as `4100` or `no` is read
  back as a number or a boolean.
task: |
  Make the `team` tag `platform` when the XR names none, and keep the `cost` tag a string.
hint: |
  Add `| default "platform"` to one action and `| quote` to the other.
goal:
- expect:
  - {resource: bucket, field: spec.forProvider.tags.team, equals: platform}
  - {resource: bucket, field: spec.forProvider.tags.cost, equals: "4100"}
- given: {xr.yaml: {spec: {team: data, costCenter: "52"}}}
  expect:
  - {resource: bucket, field: spec.forProvider.tags.team, equals: data}
  - {resource: bucket, field: spec.forProvider.tags.cost, equals: "52"}
solution:
- find: 'team: {{ $xr.spec.team }}'
  replace: 'team: {{ $xr.spec.team | default "platform" | quote }}'
- find: 'cost: {{ $xr.spec.costCenter }}'
  replace: 'cost: {{ $xr.spec.costCenter | quote }}'
