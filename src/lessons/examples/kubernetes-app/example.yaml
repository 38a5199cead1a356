title: An app with its settings
summary: Plain Kubernetes. A Deployment, a Service and a ConfigMap, with no provider.
section: Starters
order: 50
acts:
- name: As written
  verdicts: [settled]
  expect:
  - {resource: deployment, field: spec.replicas, equals: 2}
  - {resource: shop, condition: Ready}
  beats:
  - text: |
      Crossplane 2 composes any Kubernetes resource, in the XR's namespace. This XR sets no `replicas`, so the
      template's `default 2` applies.
    show: {resource: deployment, field: spec.replicas, mark: default 2}
  - text: |
      The pods carry a hash of the settings. When a setting changes, so does the pod template, and Kubernetes rolls the
      Deployment.
    show: {resource: deployment, field: "spec.template.metadata.annotations[example.org/settings]", mark: sha256sum}
- name: New settings
  changes:
  - {find: "GREETING: hello", replace: "GREETING: bonjour"}
  verdicts: [settled]
  expect:
  - {resource: settings, field: data.GREETING, equals: bonjour}
  beats:
  - text: |
      With another greeting in `xr.yaml`, the ConfigMap and the hash change together.
    show: {resource: deployment, field: "spec.template.metadata.annotations[example.org/settings]", mark: bonjour}
