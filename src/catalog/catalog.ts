import type { ValueMap } from '../go/value.ts'
import { FAMILIES, groupName, parseGroup, type Family } from './families.ts'
import type { KindFacts, KindListing, Lookup } from './kind.ts'
import { applyOverlays, type Overlay } from './overlay.ts'
import { presetsImpliedBy } from './presets/select.ts'
import { Shelf, type LoadPack } from './shelf.ts'
import type { ValueChecks } from './value-check.ts'

export interface CatalogOptions {
  readonly overlays?: readonly Overlay[]
  /** Pasted CustomResourceDefinitions. Those of Upjet kinds that the packs lack give generic facts. */
  readonly crds?: readonly ValueMap[]
}

const NOT_TERRAFORM: Lookup = { status: 'not-terraform' }
const PROVIDER_SETTINGS = /^((Cluster)?ProviderConfig(Usage)?|StoreConfig)$/
const FAMILY_NAMES = Object.keys(FAMILIES) as Family[]

/** The facts of managed resource kinds, for one run. Catalogues with the same loader share what it has loaded. */
export class Catalog {
  readonly #shelf: Shelf
  readonly #options: CatalogOptions
  readonly #found = new Map<string, Lookup>()

  constructor(loadPack: LoadPack, options: CatalogOptions = {}) {
    this.#shelf = Shelf.of(loadPack)
    this.#options = options
  }

  /** Loads only the pack of the kind's own group. Never rejects. */
  async lookup(apiVersion: string, kind: string): Promise<Lookup> {
    const earlier = this.loaded(apiVersion, kind)
    if (earlier !== undefined && earlier.status !== 'unavailable') return earlier
    const result = await this.#find(apiVersion, kind)
      .then((found) => this.#withOverlays(found))
      .catch((error: unknown): Lookup => {
        return { status: 'unavailable', reason: error instanceof Error ? error.message : String(error) }
      })
    this.#found.set(`${apiVersion} ${kind}`, result)
    return result
  }

  /** What `lookup` last gave in this run, so that a result never depends on the runs before it. */
  loaded(apiVersion: string, kind: string): Lookup | undefined {
    return this.#found.get(`${apiVersion} ${kind}`)
  }

  /** The kind that a Terraform type backs, namespaced where there is one. Rejects when a pack cannot be loaded. */
  async lookupType(type: string): Promise<KindFacts | undefined> {
    const family = FAMILY_NAMES.find((name) => type.startsWith(FAMILIES[name]))
    const listing = family && (await this.#listFamily(family)).find((candidate) => candidate.type === type)
    if (listing === undefined) return undefined
    const found = await this.lookup(`${listing.group}/${listing.versions[0]}`, listing.kind)
    if (found.status === 'unavailable') throw new Error(found.reason)
    return 'facts' in found ? found.facts : undefined
  }

  /** What Terraform's validation asks of a kind's single values. Rejects when a pack cannot be loaded. */
  async valueChecks({ apiVersion, generic, schema: { type } }: KindFacts): Promise<ValueChecks> {
    const group = parseGroup(apiVersion.split('/')[0]!)
    if (group === undefined || generic) return {}
    const [pack, { withExtraChecks }] = await Promise.all([this.#shelf.checksOf(group), import('./extra-checks.ts')])
    return withExtraChecks(type, pack[type] ?? {})
  }

  /** Every kind in the packs, in both scopes. Rejects when a pack cannot be loaded. */
  async listKinds(): Promise<KindListing[]> {
    return (await Promise.all(FAMILY_NAMES.map((family) => this.#listFamily(family)))).flat()
  }

  async #listFamily(family: Family): Promise<KindListing[]> {
    return Object.entries(await this.#shelf.kindsOf(family)).flatMap(([service, kinds]) =>
      Object.entries(kinds).flatMap(([kind, [type, cluster, namespaced]]) =>
        [
          { group: groupName({ family, service, scope: 'namespaced', jet: false }), kind, type, versions: namespaced },
          { group: groupName({ family, service, scope: 'cluster', jet: false }), kind, type, versions: cluster },
        ].filter((listing) => listing.versions.length > 0),
      ),
    )
  }

  /** An aliased group brings its own preset, which comes before those that the user chose. */
  async #withOverlays(found: Lookup): Promise<Lookup> {
    if (!('facts' in found)) return found
    const implied = 'aliasOf' in found ? await presetsImpliedBy(found.facts.apiVersion) : []
    const overlays = [...implied.flatMap((preset) => preset.overlays ?? []), ...(this.#options.overlays ?? [])]
    return { ...found, facts: applyOverlays(found.facts, overlays) }
  }

  async #find(apiVersion: string, kind: string): Promise<Lookup> {
    if (PROVIDER_SETTINGS.test(kind)) return NOT_TERRAFORM
    const [name = '', version = ''] = apiVersion.split('/')
    const group = parseGroup(name)
    const packed = group === undefined ? NOT_TERRAFORM : await this.#shelf.find(group, version, kind)
    const { crds = [] } = this.#options
    if (packed.status === 'known' || crds.length === 0) return packed
    const { genericFacts } = await import('./generic.ts')
    const facts = genericFacts(crds, name, version, kind)
    return facts === undefined ? packed : { status: 'known', facts }
  }
}
