title: String trims
summary: Cut a known prefix and suffix.
section: Transforms
order: 80
text: |
  `TrimPrefix` and `TrimSuffix` remove a fixed text, once, from one end. A value that does not have it passes
  unchanged.

  ```yaml
  transforms:
  - type: string
    string:
      type: TrimSuffix
      trim: .yaml
  ```
task: |
  Turn the XR's URL into a bare host name: no `https://` before it, and no `/` after it.
hint: |
  Use two transforms, one for each end.
goal:
- expect:
  - {resource: settings, field: data.host, equals: shop.example.org}
- given: {xr.yaml: {spec: {url: "https://blog.example.com"}}}
  expect:
  - {resource: settings, field: data.host, equals: blog.example.com}
solution:
- find: 'toFieldPath: data.host'
  replace: |-
    toFieldPath: data.host
              transforms:
              - type: string
                string:
                  type: TrimPrefix
                  trim: https://
              - type: string
                string:
                  type: TrimSuffix
                  trim: /
