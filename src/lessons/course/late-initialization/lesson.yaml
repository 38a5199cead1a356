title: Late initialization
summary: Stop the provider from writing to your spec.
section: Down to the cloud
order: 240
text: |
  After a provider reads the cloud, it fills the empty fields of `forProvider` with what it saw. That is *late
  initialization*. From then on it enforces those values as if you had written them.

  `spec.managementPolicies` lists what the provider may do: `Observe`, `Create`, `Update`, `Delete` and
  `LateInitialize`. The default is all five. Keep the last where the cloud picks the ID, as for a VPC: it also saves
  the external name.
task: |
  `initProvider` is meant for creation only. Yet when an autoscaler grows this group to 5 in `scenario.yaml`, the
  provider shrinks it again. Find the step in Reconcile, and make the 5 stay.
hint: |
  Give the base a `spec.managementPolicies` with all but `LateInitialize`.
goal:
- expect:
  - {resource: group, in: cloud, field: desired_capacity, equals: 5}
  - {resource: group, field: spec.forProvider.desiredCapacity, absent: true}
- name: With startWith 3 and no autoscaler
  given: {xr.yaml: {spec: {startWith: 3}}, scenario.yaml: {events: []}}
  expect:
  - {resource: group, in: cloud, field: desired_capacity, equals: 3}
solution:
- find: 'forProvider:'
  replace: |-
    managementPolicies: [Observe, Create, Update, Delete]
                forProvider:
