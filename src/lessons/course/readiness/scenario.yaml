# No controller runs here. This event plays the one that binds the claim.
apiVersion: patchbay/v1
kind: Scenario
providers: none
events:
- status: {target: {resource: claim}, merge: {phase: Bound}}
