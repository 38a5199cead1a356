apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata:
  name: networks.example.org
spec:
  scope: Namespaced
  group: example.org
  names:
    kind: Network
    plural: networks
  versions:
  - name: v1
    served: true
    referenceable: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            required: [location, octet]
            properties:
              location:
                type: string
                enum: [EU, US]
              octet:
                type: integer
              team:
                type: string
                default: platform
          status:
            type: object
            properties:
              vpcId:
                type: string
