# An autoscaler changes the group in the cloud.
apiVersion: patchbay/v1
kind: Scenario
events:
- cloudPatch: {target: {resource: group}, merge: {desired_capacity: 5}}
