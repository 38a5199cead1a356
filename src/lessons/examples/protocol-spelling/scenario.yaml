apiVersion: patchbay/v1
kind: Scenario
presets: [nacl-protocol-names]
