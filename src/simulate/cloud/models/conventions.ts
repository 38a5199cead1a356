import { DERIVED_ATTRIBUTES } from '../../../catalog/behaviours.ts'
import type { ValueMap } from '../../../go/value.ts'
import type { CloudType, Template } from '../model.ts'

/** The one account, project and subscription in which everything lives. */
export const ACCOUNT = '123456789012'
const PROJECT = 'example-project'
export const SUBSCRIPTION = '00000000-0000-0000-0000-000000000000'

export const UUID: Template = '{#8}-0000-4000-8000-{#12}'

/** What a ProviderConfig would tell the provider, for the IDs that are built from it. */
export function setupFor(parameters: ValueMap): { configuration: ValueMap; client_metadata: ValueMap } {
  return {
    configuration: { region: parameters.region ?? '', project: PROJECT, subscription_id: SUBSCRIPTION },
    client_metadata: { account_id: ACCOUNT, partition: 'aws' },
  }
}

/** Read-only attributes that always repeat another. */
export const MIRRORS: Readonly<Record<string, string>> = {
  ...DERIVED_ATTRIBUTES,
  effective_labels: 'labels',
  terraform_labels: 'labels',
}

/** What a computed string is likely to look like, by the end of its name. */
const SHAPES: readonly (readonly [RegExp, Template])[] = [
  [/(^|_)(owner|account)(_id)?$/, '{account}'],
  [/(^|_)(client|principal|tenant|object)_id$/, UUID],
  [/(^|_)project$/, PROJECT],
  [/(^|_)region$/, '{region}'],
  [/(^|_)(status|state)$/, 'available'],
  [/_(at|time|date|timestamp)$|^last_modified$/, '2024-01-01T00:00:00Z'],
  [/(^|_)(url|uri|link|issuer)$/, 'https://{#12}.example.com'],
  [/(^|_)(ip|ip_address)$/, '192.0.2.10'],
  [/(^|_)(endpoint|address|fqdn|host|hostname|dns|dns_name|domain_name)$/, '{#12}.example.com'],
  [/(^|_)email$/, '{#12}@example.com'],
]

function nounOf({ schema, service }: CloudType): string {
  return schema.type
    .replace(/^[^_]+_/, '')
    .replace(`${service}_`, '')
    .replaceAll('_', '-')
}

export function genericId(type: CloudType): Template {
  return `${nounOf(type)}-{#17}`
}

/** A made-up string for the computed attribute at `path`. */
export function genericString(type: CloudType, path: string, object: ValueMap): Template {
  const name = path.slice(path.lastIndexOf('.') + 1)
  if (/(^|_)arns?$/.test(name)) {
    const prefix = `arn:aws:${type.service}:{region}:{account}:${nounOf(type)}`
    if (path !== 'arn') return `${prefix}/{#12}`
    return typeof object.id === 'string' && object.id.startsWith('arn:') ? '{id}' : `${prefix}/{id}`
  }
  if (path === 'self_link' && typeof object.id === 'string' && object.id.startsWith('projects/')) {
    return `https://www.googleapis.com/${type.service}/v1/{id}`
  }
  return SHAPES.find(([pattern]) => pattern.test(name))?.[1] ?? '{#16}'
}

/** Whether an external name has the shape of an ID that a cloud gives to this type, and not that of a chosen name. */
export function looksIssued({ model }: CloudType, name: string): boolean {
  const prefix = /^([a-z-]+-)0\{#/.exec(model?.id ?? '')?.[1]
  if (prefix !== undefined) return name.startsWith(prefix) && /^[\da-f]+$/.test(name.slice(prefix.length))
  return /^arn:|^https:|^\/subscriptions\/|^projects\/|^[a-z-]+-[\da-f]{17}$|^[\da-f]{8}-[\da-f-]{27}$/.test(name)
}
