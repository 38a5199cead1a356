title: String Join and Replace
summary: Make one string of a list, and swap characters.
section: Transforms
order: 100
text: |
  `Join` makes one string of a list. `Replace` swaps every occurrence of a plain text, and exists only in pipelines.

  ```yaml
  - type: string
    string:
      type: Join
      join: {separator: ";"}
  - type: string
    string:
      type: Replace
      replace: {search: a, replace: b}
  ```

  In a pipeline, keep the separator to one character: of a longer one, all but the last byte is left at the end.
task: |
  A ConfigMap holds only strings. Join the `origins` with commas, and make the `slug` from the host, with dashes for
  dots.
hint: |
  Each of the two patches gets one transform. Quote the `","`.
goal:
- expect:
  - {resource: settings, field: data.origins, equals: "example.org,example.com"}
  - {resource: settings, field: data.slug, equals: shop-example-org}
- given: {xr.yaml: {spec: {host: a.test, origins: [b.test]}}}
  expect:
  - {resource: settings, field: data.origins, equals: b.test}
  - {resource: settings, field: data.slug, equals: a-test}
solution:
- find: 'toFieldPath: data.origins'
  replace: |-
    toFieldPath: data.origins
              transforms:
              - type: string
                string:
                  type: Join
                  join: {separator: ","}
- find: 'toFieldPath: data.slug'
  replace: |-
    toFieldPath: data.slug
              transforms:
              - type: string
                string:
                  type: Replace
                  replace: {search: ".", replace: "-"}
