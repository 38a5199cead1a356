apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: storage
spec:
  compositeTypeRef:
    apiVersion: example.org/v1
    kind: XStorage
  resources:
  - name: group
    base:
      apiVersion: azure.upbound.io/v1beta1
      kind: ResourceGroup
    patches:
    - fromFieldPath: spec.location
      toFieldPath: spec.forProvider.location
  - name: account
    base:
      apiVersion: storage.azure.upbound.io/v1beta2
      kind: Account
      spec:
        forProvider:
          accountTier: Standard
          resourceGroupNameSelector:
            matchControllerRef: true
    patches:
    - fromFieldPath: spec.location
      toFieldPath: spec.forProvider.location
    # Azure allows only lower-case letters and digits in this name.
    - type: CombineFromComposite
      combine:
        variables:
        - fromFieldPath: spec.team
        - fromFieldPath: spec.number
        strategy: string
        string: {fmt: "st%s%03d"}
      toFieldPath: metadata.annotations[crossplane.io/external-name]
    - fromFieldPath: spec.redundancy
      toFieldPath: spec.forProvider.accountReplicationType
      transforms:
      - type: map
        map:
          local: LRS
          zones: ZRS
          regions: GRS
