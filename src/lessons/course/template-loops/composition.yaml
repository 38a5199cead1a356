apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: inbox
spec:
  compositeTypeRef:
    apiVersion: example.org/v1
    kind: Inbox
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
          {{- $name := first $xr.spec.queues }}
          ---
          apiVersion: sqs.aws.m.upbound.io/v1beta1
          kind: Queue
          metadata:
            annotations:
              {{ setResourceNameAnnotation $name }}
          spec:
            forProvider:
              region: eu-west-1
              name: {{ $name }}
  - step: auto-ready
    functionRef:
      name: function-auto-ready
