import { own } from '../go/value.ts'
import { BEHAVIOURS } from './behaviours.ts'
import { groupName, type Family, type Group } from './families.ts'
import type { KindFacts, Lookup } from './kind.ts'
import { applyOverlays } from './overlay.ts'
import type { FamilyPack, KindsPack, ServicePack } from './pack.ts'
import { unpackKind } from './unpack.ts'
import type { ChecksPack } from './value-check.ts'

export type LoadPack = (name: string) => Promise<unknown>

const SHELVES = new WeakMap<LoadPack, Shelf>()

/** The packs of one loader and the kinds unpacked from them, kept from run to run. A failed load is not kept. */
export class Shelf {
  readonly #loadPack: LoadPack
  readonly #packs = new Map<string, Promise<unknown>>()
  readonly #kinds = new Map<string, KindFacts>()

  private constructor(loadPack: LoadPack) {
    this.#loadPack = loadPack
  }

  static of(loadPack: LoadPack): Shelf {
    if (!SHELVES.has(loadPack)) SHELVES.set(loadPack, new Shelf(loadPack))
    return SHELVES.get(loadPack)!
  }

  kindsOf(family: Family): Promise<KindsPack> {
    return this.#pack(`${family}.kinds`)
  }

  checksOf({ family, service }: Group): Promise<ChecksPack> {
    return this.#pack(`${family}-${service}.checks`)
  }

  /** Rejects when a pack cannot be loaded. */
  async find(group: Group, version: string, kind: string): Promise<Lookup> {
    const { provider, services } = await this.#pack<FamilyPack>(group.family)
    if (!services.includes(group.service)) return { status: 'unknown-kind', kinds: [] }
    const pack = await this.#pack<ServicePack>(`${group.family}-${group.service}`)
    if (pack.others.includes(kind)) return { status: 'not-terraform' }

    const packed = own(pack.kinds, kind)
    const versions = Object.keys(packed?.versions[group.scope] ?? {})
    if (packed === undefined || versions.length === 0) {
      const kinds = Object.keys(pack.kinds).filter((name) => group.scope in pack.kinds[name]!.versions)
      return { status: 'unknown-kind', kinds }
    }
    const factsAt = (served: string): KindFacts => {
      const key = `${groupName(group)}/${served}/${kind}`
      if (!this.#kinds.has(key)) {
        this.#kinds.set(key, applyOverlays(unpackKind(packed, { provider, group, kind, version: served }), BEHAVIOURS))
      }
      return this.#kinds.get(key)!
    }
    if (group.jet) return { status: 'known', facts: factsAt(version), aliasOf: groupName({ ...group, jet: false }) }
    if (versions.includes(version)) return { status: 'known', facts: factsAt(version) }
    return { status: 'unknown-version', facts: factsAt(versions[0]!), versions }
  }

  #pack<Pack>(name: string): Promise<Pack> {
    let pack = this.#packs.get(name)
    if (pack === undefined) {
      pack = this.#loadPack(name)
      this.#packs.set(name, pack)
      pack.catch(() => this.#packs.delete(name))
    }
    return pack as Promise<Pack>
  }
}
