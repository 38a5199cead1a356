/**
 * The text that deflate takes as already seen when it packs a link, so that Crossplane's boilerplate costs a few bytes.
 * It is part of link format 1: changing one character breaks every link. What is most common comes last.
 */
export const DICTIONARY = `apiVersion: patchbay/v1
kind: Scenario
crossplane: v1
providers: none
presets:
events:
- patch:
    target:
      resource: 
    merge:
- status:
---
apiVersion: v1
kind: Secret
stringData:
kind: ConfigMap
apiVersion: apps/v1
kind: Deployment
replicas: containers: image: ports: containerPort: app.kubernetes.io/name: app.kubernetes.io/managed-by: ServiceAccount
"Version": "2012-10-17", "Statement": [ { "Effect": "Allow", "Principal": { "Service": ".amazonaws.com" }, "Action": "sts:AssumeRole", "Resource": "arn:aws:iam::
ec2.aws.upbound.io/v1beta1 iam.aws.m.upbound.io/v1beta1 s3.aws.upbound.io/v1beta2 .gcp.upbound.io/v1beta1 .azure.upbound.io/v1beta1
cidrBlock: 10.0.0.0/16 vpcIdSelector: subnetIds SecurityGroup availabilityZone resourceGroupName location: project: Bucket database Instance Cluster Network storage password username endpoint
apiVersion: helm.crossplane.io/v1beta1
kind: Release
chart: repository: https://github.com/ values:
apiVersion: kubernetes.crossplane.io/v1alpha2
kind: Object
spec:
  forProvider:
    manifest:
  - step: environmentConfigs
    functionRef:
      name: function-environment-configs
    input:
      apiVersion: environmentconfigs.fn.crossplane.io/v1beta1
      kind: Input
      spec:
        environmentConfigs:
        - type: Reference
          ref:
kind: EnvironmentConfig
FromEnvironmentFieldPath function-extra-resources function-sequencer
    functionRef:
      name: function-kcl
    input:
      apiVersion: krm.kcl.dev/v1alpha1
      kind: KCLInput
      spec:
        source: |
          oxr = option("params").oxr
  - step: render-templates
    functionRef:
      name: function-go-templating
    input:
      apiVersion: gotemplating.fn.crossplane.io/v1beta1
      kind: GoTemplate
      source: Inline
      inline:
        template: |
          {{- $xr := .observed.composite.resource }}
          {{- range $i, $name := .observed.resources }}
          {{- if .observed.composite.resource.spec.parameters. | default "" | quote }}
          {{- else }} | toYaml | nindent b64enc printf "%s-%s" (index
          {{- end }}
          ---
          apiVersion: meta.gotemplating.fn.crossplane.io/v1alpha1
          kind: CompositeConnectionDetails
          metadata:
            annotations:
              {{ setResourceNameAnnotation "
              gotemplating.fn.crossplane.io/composition-resource-name: {{ .observed.composite.resource.metadata.name }}
              gotemplating.fn.crossplane.io/ready: "True"
              crossplane.io/external-name: 
---
apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
spec:
  scope: Namespaced
  defaultCompositionRef:
  connectionSecretKeys:
    additionalPrinterColumns:
      jsonPath: .status.
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata:
  name: x
spec:
  group: platform.example.org
  names:
    kind: X
    plural: x
  claimNames:
    kind: 
    plural: 
  versions:
  - name: v1alpha1
    served: true
    referenceable: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              parameters:
                type: object
                description: The name of the resource to be used for this configuration
                properties:
                  region:
                    type: string
                    enum:
                    default: false
                    type: boolean
                    type: integer
                    minimum: 1
                    maximum: 
                    pattern: 
                    type: array
                    items:
                    additionalProperties:
                    x-kubernetes-preserve-unknown-fields: true
                required:
                - region
            required:
            - parameters
          status:
            type: object
---
apiVersion: pkg.crossplane.io/v1beta1
kind: Function
metadata:
  name: function-go-templating
spec:
  package: xpkg.upbound.io/crossplane-contrib/function-go-templating:v0.
---
apiVersion: pkg.crossplane.io/v1
kind: Function
metadata:
  name: function-auto-ready
spec:
  package: xpkg.crossplane.io/crossplane-contrib/function-auto-ready:v0.
  package: xpkg.crossplane.io/crossplane-contrib/function-patch-and-transform:v0.
  compositionSelector:
    matchLabels:
  compositionRef:
---
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: example
  namespace: default
  labels:
    provider: aws
    crossplane.io/xrd: 
spec:
  writeConnectionSecretsToNamespace: crossplane-system
  compositeTypeRef:
    apiVersion: example.crossplane.io/v1alpha1
    kind: X
  mode: Pipeline
  pipeline:
  - step: patch-and-transform
    functionRef:
      name: function-patch-and-transform
    input:
      apiVersion: pt.fn.crossplane.io/v1beta1
      kind: Resources
      patchSets:
      resources:
      - name: 
        base:
          apiVersion: 
          kind: 
          spec:
            deletionPolicy: Delete
            managementPolicies:
            providerConfigRef:
              name: default
            writeConnectionSecretToRef:
              namespace: 
            forProvider:
              region: us-east-1
              tags:
                matchControllerRef: true
        connectionDetails:
        - type: FromConnectionSecretKey
          fromConnectionSecretKey: 
        readinessChecks:
        - type: MatchCondition
        patches:
        - type: PatchSet
          patchSetName: 
        - type: CombineFromComposite
          combine:
            variables:
            - fromFieldPath: metadata.uid
            strategy: string
          toFieldPath: metadata.annotations[crossplane.io/external-name]
        - type: ToCompositeFieldPath
          fromFieldPath: status.atProvider.id
          policy:
            fromFieldPath: Required
        - type: FromCompositeFieldPath
          fromFieldPath: spec.parameters.
          toFieldPath: spec.forProvider.
          transforms:
          - type: map
            map:
          - type: convert
            convert:
              toType: 
          - type: string
            string:
              type: Format
              fmt: "%s-
  - step: automatically-detect-ready-composed-resources
    functionRef:
      name: function-auto-ready
{"name":"Untitled","view":{"file":"input.yaml","pane":"resources","tab":"plan","stepTab":"request","resource":"terraform reconcile","step":{"round":1,"subject":"desired cluster ","kind":"patch","title":"","source":{"file":"composition.yaml","start":1,"end":1}},"field":{"store":"cluster","path":["spec","forProvider"]}},"result":{"engine":"0.1.0","digest":"","verdict":"settled"},"files":[{"name":"composition.yaml","length":1},{"name":"functions.yaml","length":1},{"name":"xr.yaml","length":1},{"name":"xrd.yaml","length":1}]}
`
