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

export const stream = (...documents: string[]) => documents.join('---\n')
