import type * as pack from '../../src/catalog/pack.ts'
import type { Kind, Provider } from './kinds.ts'
import { Interned, packBlock, packStruct } from './tables.ts'

/** A provider's packs, by file name without the extension. */
export function packsOf({ family, facts, kinds, others }: Provider): Map<string, unknown> {
  const services = [...new Set(kinds.map((kind) => kind.service))].sort()
  const packs = new Map<string, unknown>([[family, { provider: facts, services } satisfies pack.FamilyPack]])
  const listing: Record<string, pack.KindsPack[string]> = {}
  for (const service of services) {
    const packed = kinds.filter((kind) => kind.service === service).map((kind) => [kind.kind, packKind(kind)] as const)
    packs.set(`${family}-${service}`, {
      kinds: Object.fromEntries(packed),
      others: [...new Set(others.filter((other) => other.service === service).map((other) => other.kind))],
    } satisfies pack.ServicePack)
    listing[service] = Object.fromEntries(
      packed.map(([name, { type, versions }]) => [
        name,
        [type, Object.keys(versions.cluster ?? {}), Object.keys(versions.namespaced ?? {})],
      ]),
    )
  }
  return packs.set(`${family}.kinds`, listing)
}

function packKind(kind: Kind): pack.PackedKind {
  const blocks = new Interned<pack.Table<pack.AttributeExtras>>()
  const structs = new Interned<pack.Table<pack.FieldExtras>>()
  const shapes = new Interned<pack.PackedShape>()
  const versions: Partial<Record<pack.Scope, Record<string, number>>> = {}
  packBlock(kind.schema.attributes, blocks)
  for (const version of kind.versions) {
    const inScope = (versions[version.group.scope] ??= {})
    inScope[version.version] = shapes.indexOf({
      struct: packStruct(version, structs),
      required: unlessEmpty(version.requiredParameters),
      sensitive: unlessEmpty(version.sensitivePaths),
      skip: unlessEmpty(version.lateInit.skip),
      skipIfInitialized: unlessEmpty(version.lateInit.skipIfInitialized),
      deprecation: version.deprecation,
    })
  }
  return {
    type: kind.schema.type,
    schemaVersion: kind.schema.version || undefined,
    timeouts: unlessEmpty(kind.timeouts),
    hooks: unlessEmpty(kind.hooks),
    nameInitializer: kind.nameInitializer || undefined,
    defaultTags: kind.defaultTags || undefined,
    externalName: kind.externalName,
    client: kind.client,
    versions,
    shapes: shapes.items,
    blocks: blocks.items,
    structs: structs.items,
  }
}

function unlessEmpty<Collection extends object>(collection: Collection): Collection | undefined {
  return Object.keys(collection).length === 0 ? undefined : collection
}
