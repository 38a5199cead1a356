import { own } from '../../go/value.ts'
import { groupOf } from '../../trace/place.ts'
import type { Preset } from './preset.ts'

/** The presets of these names. A name that none has is passed over. */
export async function presetsNamed(names: readonly string[]): Promise<Preset[]> {
  if (names.length === 0) return []
  const { PRESETS } = await import('./presets.ts')
  return names.flatMap((name) => own(PRESETS, name) ?? [])
}

/** The presets under which the kinds of an aliased API group always run. */
export async function presetsImpliedBy(apiVersion: string): Promise<Preset[]> {
  const { PRESETS } = await import('./presets.ts')
  return Object.values(PRESETS).filter(({ impliedBy }) => impliedBy && groupOf(apiVersion).endsWith(impliedBy))
}
