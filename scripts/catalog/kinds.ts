import type { Attributes } from '../../src/catalog/attribute.ts'
import type { Family } from '../../src/catalog/families.ts'
import { impliedAttributes } from '../../src/catalog/implied-attributes.ts'
import type { KindFacts, ProviderFacts } from '../../src/catalog/kind.ts'
import { readText } from './files.ts'
import { withDetails, withImplied, type Details } from './terraform/details.ts'
import type { Schemas } from './terraform/schema.ts'
import { readApis, type Apis, type ApiVersion } from './upjet/apis.ts'
import { readConfigurators } from './upjet/configurators.ts'
import { readControllers } from './upjet/controllers.ts'
import { inlineStrategy, readExternalNames } from './upjet/external-names.ts'

type Behaviour = 'kind' | 'externalName' | 'nameInitializer' | 'defaultTags' | 'client' | 'timeouts' | 'hooks'

/** One kind, with all its versions in both scopes. */
export interface Kind extends Pick<KindFacts, Behaviour> {
  readonly service: string
  readonly type: string
  /** The versions that controllers watch come before the others. */
  readonly versions: readonly ApiVersion[]
}

export interface DescribedKind extends Kind {
  readonly attributes: Attributes
}

export interface Provider<Each extends Kind = Kind> {
  readonly family: Family
  readonly facts: ProviderFacts
  readonly kinds: readonly Each[]
  readonly others: Apis['others']
}

/** All that a checkout of the Crossplane provider tells. `release` is its tag. */
export function readProvider(checkout: string, release: string): Provider {
  const apis = readApis(checkout)
  const family = apis.versions[0]?.group.family
  if (family === undefined) throw new Error(`${checkout} has no Upjet kinds in its apis folder.`)
  const controllers = {
    cluster: readControllers(checkout, 'cluster'),
    namespaced: readControllers(checkout, 'namespaced'),
  }
  const externalNames = readExternalNames(checkout)
  const configurators = readConfigurators(checkout)
  const tagsByDefault = readText(checkout, 'config', 'overrides.go').includes('TagInitializer')
  const watched = ({ group, type, version }: ApiVersion): boolean =>
    controllers[group.scope].get(type)?.version === version

  const byKind = new Map<string, ApiVersion[]>()
  for (const version of apis.versions) {
    const key = `${version.group.service}/${version.kind}`
    byKind.set(key, [...(byKind.get(key) ?? []), version])
  }
  const kinds = [...byKind.values()].map((all): Kind => {
    const versions = all.toReversed().sort((a, b) => Number(watched(b)) - Number(watched(a)))
    const { kind, type, group, forProvider, atProvider } = versions[0]!
    const controller = controllers[group.scope].get(type)
    const configured = configurators.get(type)
    const listed = externalNames.get(type) ?? { strategy: 'unknown' }
    const taggable = (forProvider.get('tags') ?? atProvider.get('tags'))?.type.kind === 'map'
    return {
      service: group.service,
      kind,
      type,
      versions,
      externalName: configured?.changesExternalName ? { ...listed, ...inlineStrategy(type) } : listed,
      nameInitializer: controller?.nameInitializer ?? false,
      defaultTags: tagsByDefault && taggable && (controller?.configuredInitializers ?? false),
      client: controller?.client,
      timeouts: configured?.timeouts ?? {},
      hooks: configured?.hooks ?? [],
    }
  })
  return { family, facts: providerFacts(checkout, `provider-upjet-${family} ${release}`), kinds, others: apis.others }
}

/** Gives each kind Terraform's attributes: those of the schema and of the CRD, with what the probes learned. */
export function describe(provider: Provider, schemas: Schemas, details: Details): Provider<DescribedKind> {
  const kinds = provider.kinds.map((kind) => {
    const { forProvider, atProvider } = kind.versions[0]!
    const stated = schemas.resource(kind.type)?.attributes ?? new Map()
    const known = withImplied(stated, impliedAttributes(forProvider, atProvider))
    return { ...kind, attributes: withDetails(known, details[kind.type] ?? {}, kind.client === 'sdk') }
  })
  return { ...provider, kinds }
}

function providerFacts(checkout: string, release: string): ProviderFacts {
  const makefile = readText(checkout, 'Makefile')
  const setting = (name: string): string => {
    const value = new RegExp(`TERRAFORM_PROVIDER_${name} *[:?]?= *(\\S+)`).exec(makefile)?.[1]
    if (value === undefined) throw new Error(`The Makefile of ${checkout} does not set TERRAFORM_PROVIDER_${name}.`)
    return value
  }
  const source = setting('SOURCE')
  return { name: source.split('/').at(-1)!, source, version: setting('VERSION'), release }
}
