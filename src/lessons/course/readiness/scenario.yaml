# No controller runs here. This event plays the one that binds the volume.
apiVersion: patchbay/v1
kind: Scenario
providers: none
events:
- status: {target: {resource: volume}, merge: {phase: Bound}}
