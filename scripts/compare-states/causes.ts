import type { ResourceSchema } from '../../src/catalog/attribute.ts'
import type { Difference } from './differences.ts'
import type { Recording } from './recording.ts'

interface Cause {
  readonly type: string
  readonly covers: (attribute: string) => boolean
  readonly about: string
  /** Words of the recording's own caveat, without which the cause does not hold. */
  readonly caveat?: string
}

const among =
  (...names: string[]) =>
  (attribute: string) =>
    names.includes(attribute)

/** Where moto, on which the recordings were made, is not AWS. */
const CAUSES: readonly Cause[] = [
  {
    type: 'aws_vpc',
    covers: among('dhcp_options_id'),
    caveat: 'dhcp_options_id',
    about: 'moto has no default DHCP options',
  },
  {
    type: 'aws_subnet',
    covers: among('private_dns_hostname_type_on_launch'),
    caveat: 'private_dns_hostname_type_on_launch',
    about: 'moto gives a subnet no hostname type',
  },
  {
    type: 'aws_s3_bucket',
    covers: among('request_payer', 'server_side_encryption_configuration'),
    caveat: 'request_payer',
    about: 'moto gives a bucket no payer and no encryption',
  },
  {
    type: 'aws_instance',
    covers: (attribute) => !attribute.startsWith('user_data'),
    caveat: 'Only user_data',
    about: "an instance's computed values are moto's",
  },
  {
    type: 'aws_vpc_dhcp_options',
    covers: among('owner_id', 'arn'),
    about: "moto's DescribeDhcpOptions leaves out the owner, from which the provider also builds the ARN",
  },
]

export function causeOf(
  { type, attributes }: ResourceSchema,
  { attribute }: Difference,
  { caveats = [] }: Recording,
): string | undefined {
  if (attribute === 'bucket_namespace' && !attributes.has(attribute)) return `${attribute} is newer than the catalogue`
  const cause = CAUSES.find((each) => each.type === type && each.covers(attribute))
  if (cause?.caveat === undefined) return cause && `${cause.about} (not among the stated caveats)`
  return caveats.join().includes(cause.caveat) ? cause.about : undefined
}
