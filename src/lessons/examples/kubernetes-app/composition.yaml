apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: app
spec:
  compositeTypeRef:
    apiVersion: example.org/v1
    kind: App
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
          {{- $name := $xr.metadata.name }}
          apiVersion: v1
          kind: ConfigMap
          metadata:
            name: {{ $name }}
            annotations:
              {{ setResourceNameAnnotation "settings" }}
          data: {{ toJson $xr.spec.settings }}
          ---
          apiVersion: apps/v1
          kind: Deployment
          metadata:
            name: {{ $name }}
            annotations:
              {{ setResourceNameAnnotation "deployment" }}
          spec:
            replicas: {{ $xr.spec.replicas | default 2 }}
            selector:
              matchLabels: {app: {{ $name }}}
            template:
              metadata:
                labels: {app: {{ $name }}}
                annotations:
                  example.org/settings: {{ toJson $xr.spec.settings | sha256sum | quote }}
              spec:
                containers:
                - name: app
                  image: {{ $xr.spec.image }}
                  envFrom:
                  - configMapRef: {name: {{ $name }}}
          ---
          apiVersion: v1
          kind: Service
          metadata:
            name: {{ $name }}
            annotations:
              {{ setResourceNameAnnotation "service" }}
          spec:
            selector: {app: {{ $name }}}
            ports:
            - {port: 80, protocol: TCP}
  - step: auto-ready
    functionRef:
      name: function-auto-ready
