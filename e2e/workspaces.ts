export const XR = `apiVersion: example.org/v1
kind: Inbox
metadata: {name: orders, namespace: shop}
spec: {region: eu-west-1}
`

/** A Composition for `XR` with the given lines under `spec`. */
export const composition = (spec: string, name = 'inbox') => `apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {name: ${name}}
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: Inbox}
${spec}`

export const PATCHES = `  mode: Pipeline
  pipeline:
  - step: patch
    functionRef: {name: function-patch-and-transform}
    input:
      apiVersion: pt.fn.crossplane.io/v1beta1
      kind: Resources
      resources:
      - name: bucket
        base: {apiVersion: s3.aws.m.upbound.io/v1beta1, kind: Bucket}
        patches:
        - fromFieldPath: spec.region
          toFieldPath: spec.forProvider.region
        - fromFieldPath: metadata.name
          toFieldPath: spec.forProvider.tags.owner
          transforms:
          - type: string
            string: {type: Format, fmt: before-%s}
`

/** A pipeline whose template prints a ConfigMap, with `last` as its one value. */
export const template = (last: string) => `  mode: Pipeline
  pipeline:
  - step: render
    functionRef: {name: function-go-templating}
    input:
      apiVersion: gotemplating.fn.crossplane.io/v1beta1
      kind: GoTemplate
      source: Inline
      inline:
        template: |
          apiVersion: v1
          kind: ConfigMap
          metadata:
            annotations:
              {{ setResourceNameAnnotation "settings" }}
          data:
            where: ${last}
`

export const stream = (...documents: string[]) => documents.join('---\n')
