import type { Completion, Hover, Signature } from '../../assist/answers.ts'
import * as assist from '../../assist/index.ts'
import { withSamplesOf, type Samples } from '../../assist/samples.ts'
import type { Settings } from '../../engine/settings.ts'
import type { Diagnostic } from '../../trace/diagnostic.ts'
import type { File } from '../../workspace/workspace.ts'
import type { Session } from '../worker/session.ts'

/** `opened` tells one workspace from the next. */
export type Asked = assist.Position & { readonly opened: number }

/** Outlives the runs, since the one on a half-typed line often sees nothing. */
let kept: { readonly opened: number; readonly samples: Samples } | undefined

function samplesOf(opened: number): Samples {
  return kept?.opened === opened ? kept.samples : new Map()
}

/** Keeps the values of a run, for the questions that follow. */
export function learn(
  { run }: Session,
  { opened, resource }: { readonly opened: number; readonly resource: string | undefined },
): void {
  kept = { opened, samples: withSamplesOf(run, samplesOf(opened), resource) }
}

export function complete(settings: Settings, at: Asked): Promise<Completion | undefined> {
  return assist.complete(at, settings, samplesOf(at.opened))
}

export function hover(settings: Settings, at: Asked): Promise<Hover | undefined> {
  return assist.hover(at, settings, samplesOf(at.opened))
}

export function signature(settings: Settings, at: Asked): Promise<Signature | undefined> {
  return assist.signature(at, settings, samplesOf(at.opened))
}

export function validate(
  settings: Settings,
  { files, findings }: { readonly files: readonly File[]; readonly findings: readonly Diagnostic[] },
): Promise<Diagnostic[]> {
  return assist.validate(files, settings, findings)
}
