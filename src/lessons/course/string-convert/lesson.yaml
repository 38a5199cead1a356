title: String Convert
summary: Change case, encode and hash.
section: Transforms
order: 70
text: |
  A `string` transform of type `Convert` rewrites the whole value:

  ```yaml
  transforms:
  - type: string
    string:
      type: Convert
      convert: ToUpper
  ```

  - Case: `ToUpper`, `ToLower`
  - Encodings: `ToBase64`, `FromBase64`, `ToJson`
  - Hashes: `ToSha1`, `ToSha256`, `ToSha512`, `ToAdler32`
task: |
  Write the team's tag in lower case, and encode the script as base64.
hint: |
  Each of the two patches needs a `transforms` list of its own.
goal:
- expect:
  - {resource: server, field: spec.forProvider.tags.team, equals: media}
  - {resource: server, field: spec.forProvider.userDataBase64, equals: ZWNobyBoZWxsbw==}
- given: {xr.yaml: {spec: {team: DATA, script: date}}}
  expect:
  - {resource: server, field: spec.forProvider.tags.team, equals: data}
  - {resource: server, field: spec.forProvider.userDataBase64, equals: ZGF0ZQ==}
solution:
- find: 'toFieldPath: spec.forProvider.tags.team'
  replace: |-
    toFieldPath: spec.forProvider.tags.team
              transforms:
              - type: string
                string:
                  type: Convert
                  convert: ToLower
- find: 'toFieldPath: spec.forProvider.userDataBase64'
  replace: |-
    toFieldPath: spec.forProvider.userDataBase64
              transforms:
              - type: string
                string:
                  type: Convert
                  convert: ToBase64
