import type { Overlay } from '../overlay.ts'

/** The choices in which Upjet's releases differ. */
export interface Switches {
  readonly client: 'sdk' | 'cli'
  readonly applyStateFuncToParams: boolean
  readonly externalNameWrite: 'always' | 'ifEmpty'
}

/** How a read spells values that the cloud holds: by Terraform type, then attribute, then the value held. */
export type Spellings = Readonly<Record<string, Readonly<Record<string, Readonly<Record<string, string>>>>>>

/** A provider as it once was. */
export interface Preset {
  /** One sentence for the page. */
  readonly about: string
  /** The end of the API groups whose kinds always run under this preset. */
  readonly impliedBy?: string
  readonly switches?: Partial<Switches>
  readonly overlays?: readonly Overlay[]
  readonly spellings?: Spellings
}
