apiVersion: patchbay/v1
kind: Scenario
presets: [jet-aws-0.5]
events:
- delete: {kind: XFirewall, name: lab}
