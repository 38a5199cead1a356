import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Family } from '../../src/catalog/families.ts'
import type * as pack from '../../src/catalog/pack.ts'
import type { ChecksPack, ValueChecks } from '../../src/catalog/value-check.ts'
import type { DescribedKind, Provider } from './kinds.ts'
import { Interned, packBlock, packStruct } from './tables.ts'

/** A provider's packs, by file name without the extension. */
export function packsOf({ family, facts, kinds, others }: Provider<DescribedKind>): Map<string, unknown> {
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

/** A pack of value checks for each service. */
export function checksPacksOf(
  { family, kinds }: Provider,
  checksOf: (type: string) => ValueChecks,
): Map<string, ChecksPack> {
  const packs = new Map<string, ChecksPack>()
  for (const { service, type } of kinds) {
    const name = `${family}-${service}.checks`
    const own = unlessEmpty(checksOf(type))
    packs.set(name, { ...packs.get(name), ...(own && { [type]: own }) })
  }
  return packs
}

/** So that a group that a release has dropped leaves no pack behind. */
export function removePacks(folder: string, family: Family): void {
  if (!existsSync(folder)) return
  for (const name of readdirSync(folder)) if (name.startsWith(`${family}-`)) rmSync(join(folder, name))
}

export function writePacks(folder: string, packs: ReadonlyMap<string, unknown>): void {
  mkdirSync(folder, { recursive: true })
  for (const [name, each] of packs) writeFileSync(join(folder, `${name}.json`), `${JSON.stringify(each)}\n`)
}

function packKind(kind: DescribedKind): pack.PackedKind {
  const blocks = new Interned<pack.Table<pack.AttributeExtras>>()
  const structs = new Interned<pack.Table<pack.FieldExtras>>()
  const shapes = new Interned<pack.PackedShape>()
  const versions: Partial<Record<pack.Scope, Record<string, number>>> = {}
  packBlock(kind.attributes, blocks)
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
    type: kind.type,
    schemaVersion: kind.versions[0]!.schemaVersion || undefined,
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
