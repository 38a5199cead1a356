import type { Settings } from '../../engine/settings.ts'
import { whatIf, type EffectAction } from '../../engine/what-if.ts'
import type { Verdict } from '../../trace/kinds/cluster.ts'
import type { ObjectRef } from '../../trace/place.ts'
import type { File } from '../../workspace/workspace.ts'
import { diffLines } from '../steps/shown.ts'
import type { CodeLine } from '../ui/Code.tsx'

export interface ShownEffect {
  readonly action: EffectAction
  readonly what: string
  readonly inCloud: boolean
  readonly stuck: boolean
  readonly lines: readonly CodeLine[]
}

export type Outlook =
  | { readonly error: string }
  | { readonly verdict: Verdict; readonly effects: readonly ShownEffect[]; readonly troubles: readonly string[] }

function named({ kind, name }: ObjectRef, resource: string | undefined): string {
  return resource === undefined ? `${kind} ${name}` : `${resource} (${kind} ${name})`
}

export async function outlook(
  settings: Settings,
  { pinned, edited }: { pinned: readonly File[]; edited: readonly File[] },
): Promise<Outlook> {
  const { parseCache: _forTheRunOnScreen, ...uncached } = settings
  const result = await whatIf(pinned, edited, uncached)
  if ('error' in result) return result
  const effects = [
    ...result.objects.map(({ action, ref, resource, fields, stuck }) => ({
      action,
      what: named(ref, resource),
      inCloud: false,
      stuck,
      lines: diffLines(fields),
    })),
    ...result.cloud.map(({ action, type, id, fields }) => ({
      action,
      what: `${type} ${id}`,
      inCloud: true,
      stuck: false,
      lines: diffLines(fields),
    })),
  ]
  return {
    verdict: result.verdict,
    effects: effects.sort((a, b) => Number(b.action === 'delete') - Number(a.action === 'delete')),
    troubles: [
      ...result.rejected.map(({ kind, name, message }) => `${kind} ${name} would be refused: ${message}`),
      ...result.failures.map(({ ref, resource, message }) => `${named(ref, resource)} would fail: ${message}`),
    ],
  }
}
