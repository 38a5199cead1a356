import type { Progress } from '../../share/shrink/index.ts'
import type { Symptom } from '../../share/shrink/symptom.ts'
import type { File } from '../../workspace/workspace.ts'
import { END } from '../state/selection.ts'
import { EngineClient } from '../worker/client.ts'
import type { shrinkOn } from './queries.ts'

export interface ShrinkJob {
  /** True when no cut is left to make, and false when it was stopped. */
  readonly ended: Promise<boolean>
  readonly stop: () => void
}

/** Shrinks in a worker of its own, so that the page's engine stays free and stopping takes no time. */
export function startShrinkJob(
  files: readonly File[],
  symptom: Symptom,
  report: (progress: Progress) => void,
): ShrinkJob {
  let lost: string | undefined
  let isStopped = false
  const engine = new EngineClient((reason) => (lost = reason))
  const isOver = (): boolean => isStopped || lost !== undefined
  const call = (name: string, args: unknown): Promise<unknown> =>
    engine.query(undefined, { folder: 'sharing', name, args })

  async function work(): Promise<boolean> {
    // A worker gets its settings with its first run.
    await engine.run({ files: [], anchor: undefined, step: END, expected: new Map() })
    if (!isOver()) await call('startShrink', { files, symptom })
    while (!isOver()) {
      const answer = await call('shrinkOn', null)
      const { progress, isDone } = (answer as Awaited<ReturnType<typeof shrinkOn>> | undefined) ?? {}
      if (progress !== undefined) report(progress)
      if (isDone) return true
    }
    if (lost !== undefined) throw new Error(lost)
    return false
  }

  function stop(): void {
    isStopped = true
    engine.stop()
  }

  return { ended: work().finally(stop), stop }
}
