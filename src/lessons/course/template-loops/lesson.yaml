title: Loops
summary: One resource for each item of a list.
section: Go templates
order: 210
text: |
  `range` repeats all up to its `end`, once for each item:

  ```yaml
  {{- range $zone := $xr.spec.zones }}
  ---
  kind: Subnet
  {{- end }}
  ```

  Each copy needs a `---` before it, and a resource name of its own. Name it after the item, not its index, so that
  removing one item leaves the others alone.
task: |
  Only the first queue is made. Make one for each of the XR's `queues`.
hint: |
  Turn the line that sets `$name` into a `range`, and add `{{- end }}` as the template's last line.
goal:
- expect:
  - {resource: orders, field: spec.forProvider.name, equals: orders}
  - {resource: refunds, field: spec.forProvider.name, equals: refunds}
- given: {xr.yaml: {spec: {queues: [mail]}}}
  expect:
  - {resource: mail, field: spec.forProvider.name, equals: mail}
  - {resource: refunds, absent: true}
solution:
- find: '{{- $name := first $xr.spec.queues }}'
  replace: '{{- range $name := $xr.spec.queues }}'
- find: 'name: {{ $name }}'
  replace: |-
    name: {{ $name }}
              {{- end }}
