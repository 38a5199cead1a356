import type { Preset } from './preset.ts'

const RULES = ['ingress', 'egress']

export const PRESETS: Readonly<Record<string, Preset>> = {
  'jet-aws-0.5': {
    about: 'The CLI client, and a SecurityGroup that late-initializes its rules, name and name prefix.',
    impliedBy: '.aws.jet.crossplane.io',
    switches: { client: 'cli' },
    overlays: [
      {
        type: 'aws_security_group',
        addToSpec: [...RULES, 'name_prefix'],
        facts: { lateInit: { skip: [], skipIfInitialized: [] } },
      },
    ],
  },
  'inline-rules': {
    about: 'Inline rules and routes in the spec of SecurityGroup, NetworkACL and RouteTable.',
    overlays: [
      { type: 'aws_security_group', addToSpec: RULES },
      { type: 'aws_network_acl', addToSpec: RULES },
      { type: 'aws_route_table', addToSpec: ['route'] },
    ],
  },
  'nacl-protocol-names': {
    about: 'Network ACL rules are read back by protocol name, with no diff suppression.',
    overlays: [{ type: 'aws_network_acl_rule', attributes: { protocol: { diffSuppress: undefined } } }],
    spellings: { aws_network_acl_rule: { protocol: { '-1': 'all', 1: 'icmp', 6: 'tcp', 17: 'udp' } } },
  },
  'upjet-1.1.0': {
    about: 'State functions run on the parameters too, and user data is hashed as in AWS provider 5.',
    switches: { applyStateFuncToParams: true },
    overlays: [{ type: 'aws_instance', attributes: { user_data: { stateFunc: 'userDataHash' } } }],
  },
  'terrajet-0.2': {
    about: 'The CLI client, and an external name that is written only while it is empty.',
    switches: { client: 'cli', externalNameWrite: 'ifEmpty' },
  },
}
