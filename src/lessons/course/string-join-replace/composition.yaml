apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: site
spec:
  compositeTypeRef:
    apiVersion: example.org/v1
    kind: Site
  mode: Pipeline
  pipeline:
  - step: patch-and-transform
    functionRef:
      name: function-patch-and-transform
    input:
      apiVersion: pt.fn.crossplane.io/v1beta1
      kind: Resources
      resources:
      - name: settings
        base:
          apiVersion: v1
          kind: ConfigMap
        readinessChecks:
        - type: None
        patches:
        - fromFieldPath: spec.origins
          toFieldPath: data.origins
        - fromFieldPath: spec.host
          toFieldPath: data.slug
