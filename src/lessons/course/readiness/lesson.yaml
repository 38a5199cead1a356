title: Readiness
summary: Tell Crossplane when a resource is ready.
section: Composing resources
order: 190
text: |
  An XR is Ready when all its resources are, and by default that means a `Ready` condition. Many Kubernetes kinds have
  none, so the XR waits for ever. `readinessChecks`, beside `base`, say what to look for:

  ```yaml
  readinessChecks:
  - type: MatchString
    fieldPath: status.state
    matchString: Online
  ```

  Other types are `NonEmpty`, `MatchTrue`, `MatchFalse`, `MatchCondition`, and `None`, which always passes.
task: |
  Make the XR Ready once its volume is `Bound`, and not before.
hint: |
  A PersistentVolumeClaim reports that in `status.phase`.
goal:
- expect:
  - {resource: scratch, condition: Ready}
- name: While the volume is Pending
  given:
    scenario.yaml:
      events:
      - status: {target: {resource: volume}, merge: {phase: Pending}}
  expect:
  - {resource: scratch, lacksCondition: Ready}
solution:
- find: 'toFieldPath: spec.resources.requests.storage'
  replace: |-
    toFieldPath: spec.resources.requests.storage
            readinessChecks:
            - type: MatchString
              fieldPath: status.phase
              matchString: Bound
