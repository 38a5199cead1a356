apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: subnets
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
              region: {{ $xr.spec.region }}
              cidrBlock: 10.0.0.0/16
          {{- range $index, $zone := $xr.spec.zones }}
          ---
          apiVersion: ec2.aws.m.upbound.io/v1beta1
          kind: Subnet
          metadata:
            annotations:
              {{ setResourceNameAnnotation (print "subnet-" $zone) }}
          spec:
            forProvider:
              region: {{ $xr.spec.region }}
              availabilityZone: {{ $xr.spec.region }}{{ $zone }}
              cidrBlock: 10.0.{{ $index }}.0/24
              vpcIdSelector:
                matchControllerRef: true
          {{- end }}
  - step: auto-ready
    functionRef:
      name: function-auto-ready
