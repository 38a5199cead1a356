import type { KindFacts } from '../../../catalog/kind.ts'
import type { Spellings } from '../../../catalog/presets/preset.ts'
import { loadOnce } from '../../../go/load-once.ts'
import { own } from '../../../go/value.ts'
import type { CloudType, Service } from '../model.ts'

interface Entry {
  readonly types: RegExp
  readonly load: () => Promise<{ readonly service: Service }>
}

/** The first entry that matches a Terraform type has its model. A parent and its children are in the same one. */
const SERVICES: readonly Entry[] = [
  { types: /^aws_(vpc|subnet|internet_gateway|nat_gateway)$/, load: () => import('./aws-vpc.ts') },
  {
    types: /^aws_(default_)?(vpc_)?(security_group|network_acl|route_table|route$|vpn_gateway_route)/,
    load: () => import('./aws-rules.ts'),
  },
  {
    types: /^aws_(ec2_|vpc_|vpn_|eip|instance$|network_interface|volume_attachment)/,
    load: () => import('./aws-ec2.ts'),
  },
  { types: /^aws_iam_/, load: () => import('./aws-iam.ts') },
  { types: /^aws_s3(control)?_/, load: () => import('./aws-s3.ts') },
  { types: /^aws_(sqs|sns)_/, load: () => import('./aws-messaging.ts') },
  { types: /^aws_(db|rds|docdb|elasticache|dynamodb)_/, load: () => import('./aws-databases.ts') },
  { types: /^aws_/, load: () => import('./aws-other.ts') },
  { types: /^azurerm_/, load: () => import('./azure.ts') },
]

export async function cloudTypeOf(facts: KindFacts, spellings: readonly Spellings[]): Promise<CloudType> {
  const { type } = facts.schema
  const row = SERVICES.find(({ types }) => types.test(type))
  const service = row && (await loadOnce(row.load)).service
  return {
    schema: facts.schema,
    service: facts.apiVersion.replace(/[./].*/, ''),
    model: own(service?.models, type),
    sharing: service?.sharing?.filter(({ parent, child }) => parent === type || child === type) ?? [],
    spellings: Object.fromEntries(spellings.flatMap((byType) => Object.entries(own(byType, type) ?? {}))),
  }
}
