import type { ValueMap } from '../go/value.ts'
import type { KindFacts, KindListing, Lookup } from './kind.ts'
import type { Overlay } from './overlay.ts'

export interface CatalogOptions {
  readonly overlays?: readonly Overlay[]
  /** Pasted CustomResourceDefinitions. Those of other Upjet providers give generic facts. */
  readonly crds?: readonly ValueMap[]
}

/** The facts of managed resource kinds, for one run. */
export declare class Catalog {
  constructor(loadPack: (name: string) => Promise<unknown>, options?: CatalogOptions)
  lookup(apiVersion: string, kind: string): Promise<Lookup>
  loaded(apiVersion: string, kind: string): Lookup | undefined
  lookupType(type: string): Promise<KindFacts | undefined>
  listKinds(): Promise<KindListing[]>
}
