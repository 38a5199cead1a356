apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: archive
spec:
  compositeTypeRef:
    apiVersion: example.org/v1
    kind: Archive
  mode: Pipeline
  pipeline:
  - step: patch-and-transform
    functionRef:
      name: function-patch-and-transform
    input:
      apiVersion: pt.fn.crossplane.io/v1beta1
      kind: Resources
      resources:
      - name: bucket
        base:
          apiVersion: storage.gcp.m.upbound.io/v1beta1
          kind: Bucket
          spec:
            forProvider:
              uniformBucketLevelAccess: true
              versioning:
                enabled: true
        patches:
        - fromFieldPath: spec.location
          toFieldPath: spec.forProvider.location
          transforms:
          - type: string
            string: {type: Convert, convert: ToUpper}
        - fromFieldPath: spec.access
          toFieldPath: spec.forProvider.storageClass
          transforms:
          - type: map
            map:
              daily: STANDARD
              monthly: NEARLINE
              yearly: ARCHIVE
      - name: reader
        base:
          apiVersion: storage.gcp.m.upbound.io/v1beta1
          kind: BucketIAMMember
          spec:
            forProvider:
              role: roles/storage.objectViewer
              bucketSelector:
                matchControllerRef: true
        patches:
        - fromFieldPath: spec.readers
          toFieldPath: spec.forProvider.member
          transforms:
          - type: string
            string: {type: Format, fmt: "group:%s@example.org"}
