title: String Regexp
summary: Pick a part out of a string.
section: Transforms
order: 90
text: |
  `Regexp` gives the first match of a regular expression, in Go's RE2 syntax. With `group`, it gives only that pair of
  parentheses. No match is an error.

  ```yaml
  transforms:
  - type: string
    string:
      type: Regexp
      regexp:
        match: 'role/(.+)'
        group: 1
  ```

  Single quotes keep YAML from reading a backslash as an escape.
task: |
  Take the account ID out of the role's ARN.
hint: |
  The ID is the digits between `::` and the next `:`. `\d+` matches digits.
goal:
- expect:
  - {resource: settings, field: data.account, equals: "111122223333"}
- given: {xr.yaml: {spec: {role: "arn:aws:iam::444455556666:role/k8s"}}}
  expect:
  - {resource: settings, field: data.account, equals: "444455556666"}
solution:
- find: 'toFieldPath: data.account'
  replace: |-
    toFieldPath: data.account
              transforms:
              - type: string
                string:
                  type: Regexp
                  regexp:
                    match: '::(\d+):'
                    group: 1
