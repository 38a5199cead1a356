apiVersion: patchbay/v1
kind: Scenario
presets: [jet-aws-0.5]
