apiVersion: patchbay/v1
kind: Scenario
presets: [inline-rules]
schedule: observeFirst
