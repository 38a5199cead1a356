apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: disk
spec:
  compositeTypeRef:
    apiVersion: example.org/v1
    kind: Disk
  mode: Pipeline
  pipeline:
  - step: patch-and-transform
    functionRef:
      name: function-patch-and-transform
    input:
      apiVersion: pt.fn.crossplane.io/v1beta1
      kind: Resources
      resources:
      - name: volume
        base:
          apiVersion: v1
          kind: PersistentVolumeClaim
          spec:
            accessModes: [ReadWriteOnce]
        patches:
        - fromFieldPath: spec.size
          toFieldPath: spec.resources.requests.storage
