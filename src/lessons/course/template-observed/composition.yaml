apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: network
spec:
  compositeTypeRef:
    apiVersion: example.org/v1
    kind: Network
  mode: Pipeline
  pipeline:
  - step: render
    functionRef:
      name: function-go-templating
    input:
      apiVersion: gotemplating.fn.crossplane.io/v1beta1
      kind: GoTemplate
      source: Inline
      inline:
        template: |
          {{- $xr := .observed.composite.resource }}
          apiVersion: ec2.aws.m.upbound.io/v1beta1
          kind: VPC
          metadata:
            annotations:
              {{ setResourceNameAnnotation "vpc" }}
          spec:
            forProvider:
              region: eu-west-1
              cidrBlock: {{ $xr.spec.cidr }}
          {{- $id := (index .observed.resources "vpc").resource.status.atProvider.id }}
          {{- if $id }}
          ---
          apiVersion: ec2.aws.m.upbound.io/v1beta1
          kind: InternetGateway
          metadata:
            annotations:
              {{ setResourceNameAnnotation "gateway" }}
          spec:
            forProvider:
              region: eu-west-1
              vpcId: {{ $id }}
          {{- end }}
  - step: auto-ready
    functionRef:
      name: function-auto-ready
