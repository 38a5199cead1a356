import type { Attributes } from '../../src/catalog/attribute.ts'
import type { Family } from '../../src/catalog/families.ts'
import { impliedAttributes } from '../../src/catalog/implied-attributes.ts'
import type { KindFacts, ProviderFacts } from '../../src/catalog/kind.ts'
import { readText } from './files.ts'
import { withDetails, withImplied, type Details } from './terraform/details.ts'
import type { Schema } from './terraform/schema.ts'
import { readApis, type Apis, type ApiVersion } from './upjet/apis.ts'
import { readConfigurators } from './upjet/configurators.ts'
import { readControllers } from './upjet/controllers.ts'
import { inlineStrategy, readExternalNames } from './upjet/external-names.ts'

type Behaviour = 'kind' | 'externalName' | 'nameInitializer' | 'defaultTags' | 'client' | 'timeouts' | 'hooks'

/** One kind, with all its versions in both scopes. */
export interface Kind extends Pick<KindFacts, Behaviour | 'schema'> {
  readonly service: string
  /** In each scope, the version that its controller watches comes before the others. */
  readonly versions: readonly ApiVersion[]
}

export interface Provider {
  readonly family: Family
  readonly facts: ProviderFacts
  readonly kinds: readonly Kind[]
  readonly others: Apis['others']
}

export interface Sources {
  /** A checkout of the Crossplane provider, and its tag. */
  readonly checkout: string
  readonly release: string
  readonly schemaOf: (type: string) => Schema | undefined
  readonly details: Details
}

export function readProvider({ checkout, release, schemaOf, details }: Sources): Provider {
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

  const byKind = new Map<string, ApiVersion[]>()
  for (const version of apis.versions) {
    const key = `${version.group.service}/${version.kind}`
    byKind.set(key, [...(byKind.get(key) ?? []), version])
  }
  const kinds = [...byKind.values()].map((all): Kind => {
    const watched = ({ group, type, version }: ApiVersion): boolean =>
      controllers[group.scope].get(type)?.version === version
    const versions = all.toReversed().sort((a, b) => Number(watched(b)) - Number(watched(a)))
    const { kind, type, group, schemaVersion } = versions[0]!
    const controller = controllers[group.scope].get(type)
    const configured = configurators.get(type)
    const listed = externalNames.get(type) ?? { strategy: 'unknown' }
    const known = withCrdFields(schemaOf(type)?.attributes ?? new Map(), versions.filter(watched))
    const attributes = withDetails(known, details[type] ?? {}, controller?.client === 'sdk')
    const taggable = tagsByDefault && attributes.get('tags')?.type.kind === 'map'
    return {
      service: group.service,
      kind,
      versions,
      schema: { type, version: schemaVersion, attributes },
      externalName: configured?.changesExternalName ? { ...listed, ...inlineStrategy(type) } : listed,
      nameInitializer: controller?.nameInitializer ?? false,
      defaultTags: taggable && (controller?.configuredInitializers ?? false),
      client: controller?.client,
      timeouts: configured?.timeouts ?? {},
      hooks: configured?.hooks ?? [],
    }
  })
  return { family, facts: providerFacts(checkout, `provider-upjet-${family} ${release}`), kinds, others: apis.others }
}

function withCrdFields(attributes: Attributes, versions: readonly ApiVersion[]): Attributes {
  return versions.map((each) => impliedAttributes(each.forProvider, each.atProvider)).reduce(withImplied, attributes)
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
