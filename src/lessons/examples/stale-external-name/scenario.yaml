apiVersion: patchbay/v1
kind: Scenario
presets: [terrajet-0.2]
events:
- cloudDelete: {kind: TransitGatewayVPCAttachment, name: link}
- restartProvider: {}
