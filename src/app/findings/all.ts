import { create } from 'zustand'
import type { Diagnostic, Severity } from '../../trace/diagnostic.ts'
import type { File } from '../../workspace/workspace.ts'

export const SEVERITIES: readonly Severity[] = ['error', 'warning', 'info']

interface Findings {
  /** The files that they speak of. */
  readonly files: readonly File[]
  readonly diagnostics: readonly Diagnostic[]
}

/** What the editor's schemas add to the findings of a run, once typing has paused. */
export const useMistakes = create<Findings>(() => ({ files: [], diagnostics: [] }))

/** A run's findings, with the editor's where they are of the same text. The gravest come first. */
export function allFindings(run: Findings, mistakes: Findings): readonly Diagnostic[] {
  const all = [...run.diagnostics, ...(mistakes.files === run.files ? mistakes.diagnostics : [])]
  return SEVERITIES.flatMap((wanted) => all.filter(({ severity }) => severity === wanted))
}
