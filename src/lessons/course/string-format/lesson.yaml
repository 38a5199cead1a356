title: String Format
summary: Put a value into text.
section: Transforms
order: 60
text: |
  A `string` transform of type `Format` hands the value to Go's `fmt.Sprintf`. `%s` stands for a string, `%d` for an
  integer, and `%v` for any value.

  ```yaml
  transforms:
  - type: string
    string:
      type: Format
      fmt: "%s.example.org"
  ```

  A pipeline needs both `type` lines. Quote a format that starts with `%`.
task: |
  The XR names a managed policy, but the attachment needs its ARN. Put `arn:aws:iam::aws:policy/` before the name.
hint: |
  The format is that text, followed by `%s`.
goal:
- expect:
  - {resource: attachment, field: spec.forProvider.policyArn, equals: "arn:aws:iam::aws:policy/ReadOnlyAccess"}
- given: {xr.yaml: {spec: {policy: ViewOnlyAccess}}}
  expect:
  - {resource: attachment, field: spec.forProvider.policyArn, equals: "arn:aws:iam::aws:policy/ViewOnlyAccess"}
solution:
- find: 'toFieldPath: spec.forProvider.policyArn'
  replace: |-
    toFieldPath: spec.forProvider.policyArn
              transforms:
              - type: string
                string:
                  type: Format
                  fmt: arn:aws:iam::aws:policy/%s
