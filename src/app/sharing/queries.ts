import type { Settings } from '../../engine/settings.ts'
import { runSimulation } from '../../engine/simulate.ts'
import { compareRuns, type Comparison } from '../../share/redact/compare.ts'
import type { RenderKit, Wanted } from '../../share/render-kit.ts'
import { resultOf, type Result } from '../../share/result.ts'
import type { Progress } from '../../share/shrink/index.ts'
import type { Symptom } from '../../share/shrink/symptom.ts'
import type { File } from '../../workspace/workspace.ts'
import type { Session } from '../worker/session.ts'

/** How long a shrink works before it reports. */
const STRETCH_MS = 150

let shrinking: AsyncGenerator<Progress> | undefined

export function result({ run }: Session, _args: null): Result | undefined {
  return resultOf(run)
}

export async function kit({ run, settings }: Session, wanted: Wanted): Promise<RenderKit | undefined> {
  return (await import('../../share/render-kit.ts')).renderKit(run, wanted, settings)
}

export async function reproduces(
  settings: Settings,
  { original, redacted }: { original: readonly File[]; redacted: readonly File[] },
): Promise<Comparison> {
  return compareRuns(await runSimulation(original, settings), await runSimulation(redacted, settings))
}

export async function startShrink(
  settings: Settings,
  { files, symptom }: { files: readonly File[]; symptom: Symptom },
): Promise<void> {
  shrinking = (await import('../../share/shrink/index.ts')).shrink(files, symptom, settings)
}

/** `progress` is undefined when the last report was the final one. */
export async function shrinkOn(_settings: Settings, _args: null): Promise<{ progress?: Progress; isDone: boolean }> {
  let progress: Progress | undefined
  for (const end = performance.now() + STRETCH_MS; performance.now() < end;) {
    const next = await shrinking!.next()
    if (next.done) return { progress, isDone: true }
    progress = next.value
  }
  return { progress, isDone: false }
}
