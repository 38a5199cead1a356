import type { ValueMap } from '../go/value.ts'

/** What a provider's own code adds to a plan when an argument changes. */
export interface Consequence {
  /** Whether the change forces replacement, for an argument that is not simply ForceNew. */
  readonly replaces?: (change: { old: string; new: string }, config: ValueMap) => boolean
  /** Computed attributes that are then known only after apply. */
  readonly recomputes?: (config: ValueMap) => readonly string[]
}

const USER_DATA: Consequence = { replaces: (_, config) => config.user_data_replace_on_change === true }

const NEW_VERSION: Consequence = { recomputes: () => ['version'] }

/** A rule's source can change, but not to another sort of source. */
const RULE_SOURCES = Object.fromEntries(
  ['cidr_ipv4', 'cidr_ipv6', 'prefix_list_id', 'referenced_security_group_id'].map((name): [string, Consequence] => [
    name,
    { replaces: (change) => change.old === '' || change.new === '' },
  ]),
)

/** By Terraform type, then top-level argument. `*` stands for every argument that is not named. */
export const CUSTOM_DIFFS: Readonly<Record<string, Readonly<Record<string, Consequence>>>> = {
  aws_instance: { user_data: USER_DATA, user_data_base64: USER_DATA },
  aws_launch_template: {
    '*': { recomputes: (config) => ['latest_version', ...(config.update_default_version ? ['default_version'] : [])] },
    default_version: {},
    description: {},
    update_default_version: {},
  },
  aws_ssm_parameter: { description: NEW_VERSION, value: NEW_VERSION },
  aws_vpc_security_group_egress_rule: RULE_SOURCES,
  aws_vpc_security_group_ingress_rule: RULE_SOURCES,
  aws_vpc: {
    instance_tenancy: { replaces: (change) => change.old !== 'dedicated' || change.new !== 'default' },
    assign_generated_ipv6_cidr_block: { recomputes: () => ['ipv6_association_id', 'ipv6_cidr_block'] },
  },
}
