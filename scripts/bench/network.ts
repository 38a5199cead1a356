export interface Size {
  readonly resources: number
  /** For each resource, on top of the three that all have. */
  readonly patches: number
  /** Edits of the XR, each of which takes some rounds to settle. */
  readonly events?: number
}

/** The text that the benchmark types after. It reaches every resource's tags. */
export const TYPED_AT = 'fmt: owner-'

const HEAD = `apiVersion: example.org/v1
kind: Network
metadata:
  name: lab
  namespace: demo
spec:
  region: eu-west-1
  team: platform
---
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: network
spec:
  compositeTypeRef:
    apiVersion: example.org/v1
    kind: Network
  mode: Pipeline
  pipeline:
  - step: patch-and-transform
    functionRef:
      name: function-patch-and-transform
    input:
      apiVersion: pt.fn.crossplane.io/v1beta1
      kind: Resources
      patchSets:
      - name: common
        patches:
        - fromFieldPath: spec.region
          toFieldPath: spec.forProvider.region
        - fromFieldPath: spec.team
          toFieldPath: spec.forProvider.tags.owner
          transforms:
          - type: string
            string:
              type: Format
              ${TYPED_AT}-%s
      resources:
`

const READY = `  - step: ready
    functionRef:
      name: function-auto-ready
`

function resource(index: number, patches: number): string {
  const isVpc = index === 0
  const cidr = isVpc ? '10.0.0.0/16' : `10.0.${index >> 4}.${(index % 16) * 16}/28`
  return `      - name: ${isVpc ? 'vpc' : `subnet-${index}`}
        base:
          apiVersion: ec2.aws.m.upbound.io/v1beta1
          kind: ${isVpc ? 'VPC' : 'Subnet'}
          metadata:
            labels:
              example.org/position: '${index}'
          spec:
            forProvider:
              cidrBlock: ${cidr}
              ${isVpc ? 'enableDnsHostnames: true' : 'vpcIdSelector: {matchControllerRef: true}'}
        patches:
        - type: PatchSet
          patchSetName: common
        - type: ToCompositeFieldPath
          fromFieldPath: status.atProvider.id
          toFieldPath: status.ids.r${index}
${repeat(
  patches,
  (tag) => `        - type: FromCompositeFieldPath
          fromFieldPath: metadata.name
          toFieldPath: spec.forProvider.tags.t${tag}
`,
)}`
}

function scenario(events: number): string {
  const event = (index: number): string =>
    `- patch: {target: {kind: Network, name: lab, namespace: demo}, merge: {spec: {team: t${index}}}}\n`
  return `---\napiVersion: patchbay/v1\nkind: Scenario\nevents:\n${repeat(events, event)}`
}

function repeat(count: number, text: (index: number) => string): string {
  return Array.from({ length: count }, (_, index) => text(index)).join('')
}

/** An XR and its Composition: a VPC, and subnets that select it and report their IDs. A resource takes 17 lines and a patch 3. */
export function network({ resources, patches, events }: Size): string {
  return HEAD + repeat(resources, (index) => resource(index, patches)) + READY + (events ? scenario(events) : '')
}
