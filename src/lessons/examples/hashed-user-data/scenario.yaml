apiVersion: patchbay/v1
kind: Scenario
presets: [upjet-1.1.0]
