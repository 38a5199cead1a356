import { create } from 'zustand'
import type { Diagnostic } from '../../trace/diagnostic.ts'
import type { File } from '../../workspace/workspace.ts'
import { EngineClient } from '../worker/client.ts'
import { expectedQuestions } from '../worker/expected.ts'
import type { RunReply, RunSummary } from '../worker/protocol.ts'
import { useFiles } from './files.ts'
import { useSelection } from './selection.ts'

interface RunState {
  /** The last run of this workspace that got to its end. */
  readonly summary: RunSummary | undefined
  /** The answers that came with that run. */
  readonly answers: RunReply['answers']
  /** Whether the text has been broken since that run. */
  readonly stale: boolean
  /** The files that `diagnostics` speak of. Typing may be ahead of them. */
  readonly files: readonly File[]
  readonly diagnostics: readonly Diagnostic[]
  /** Why the engine is not answering, when the text is not to blame. */
  readonly fault: string | undefined
}

const NO_RUN: RunState = {
  summary: undefined,
  answers: new Map(),
  stale: false,
  files: [],
  diagnostics: [],
  fault: undefined,
}

export const useRun = create<RunState>(() => NO_RUN)

/** An edit does not wait for a run that is older than this: the edit may be the cure. */
const ABANDON_AFTER_MS = 5000

/** The findings that a failed download can cause, and that trying again can clear. */
const FAULT_CODES = new Set(['internal-error', 'catalogue-unavailable'])

/** When the run under way began. */
let runningSince: number | undefined
let restarted = false

/** A lost worker gets one more try by itself. If that fails too, the next edit or a retry starts another. */
export const engine = new EngineClient((reason) => {
  if (restarted) return reportFault(reason)
  restarted = true
  setTimeout(() => void runUntilCurrent())
})

export function reportFault(reason: unknown): void {
  useRun.setState({ fault: reason instanceof Error ? reason.message : String(reason) })
}

export function retry(): void {
  engine.stop()
  useRun.setState({ fault: undefined })
  setTimeout(() => void runUntilCurrent())
}

/** One run at a time. Edits made meanwhile are taken together by the next, so typing never queues work up. */
async function runUntilCurrent(): Promise<void> {
  if (runningSince !== undefined) {
    if (performance.now() - runningSince > ABANDON_AFTER_MS) engine.stop()
    return
  }
  try {
    let files: readonly File[]
    do {
      runningSince = performance.now()
      files = useFiles.getState().files
      await runOnce(files)
    } while (files !== useFiles.getState().files)
  } catch (error) {
    reportFault(error)
  } finally {
    runningSince = undefined
  }
}

async function runOnce(files: readonly File[]): Promise<void> {
  const { opened } = useFiles.getState()
  const { anchor, step } = useSelection.getState()
  const reply = await engine.run({ files, anchor, step, expected: expectedQuestions() })
  if (reply === undefined || opened !== useFiles.getState().opened) return
  restarted = false
  const { diagnostics, summary, answers } = reply
  const fault = diagnostics.find(({ code }) => FAULT_CODES.has(code))?.message
  if (summary === undefined) return useRun.setState({ files, diagnostics, fault, stale: true })
  useSelection.setState({ step: summary.step })
  useRun.setState({ files, diagnostics, fault, stale: false, summary, answers })
}

/** From now on, results follow the files. */
export function followFiles(): void {
  useFiles.subscribe((state, previous) => {
    if (state.opened !== previous.opened) useRun.setState(NO_RUN)
    if (state.files !== previous.files) void runUntilCurrent()
  })
}
