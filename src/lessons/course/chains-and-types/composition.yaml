apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: cache
spec:
  compositeTypeRef:
    apiVersion: example.org/v1
    kind: Cache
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
        - fromFieldPath: spec.memoryGi
          toFieldPath: data.maxmemory
          transforms:
          - type: math
            math: {type: Multiply, multiply: 1048576}
          - type: string
            string:
              type: Format
              fmt: "%dkb"
