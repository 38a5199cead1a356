import type { Diagnostic } from '../trace/diagnostic.ts'
import { placeKey } from '../trace/place.ts'
import { enclosing, type Step, type Trace } from '../trace/step.ts'

/** The finding that stands in when no rule knows more about a reconcile's error. */
const FALLBACK = 'reconcile-failed'

function stepOf(trace: Trace, { step }: Diagnostic): Step | undefined {
  return step === undefined ? undefined : trace.steps[step]
}

/** Nothing is said of a call whose response was thrown away, and one that lacked an earlier step's work is only noted. */
function inContext(trace: Trace, diagnostic: Diagnostic): Diagnostic | [] {
  const call = enclosing(stepOf(trace, diagnostic), 'function')
  if (call?.detail.superseded && call.outcome !== 'failed') return []
  return call?.detail.after === undefined ? diagnostic : { ...diagnostic, severity: 'info' }
}

/** What an error is about: its text, and the object whose reconcile it ended. */
function topicsOf(trace: Trace, diagnostic: Diagnostic): string[] {
  const { source } = diagnostic
  const subject = enclosing(stepOf(trace, diagnostic), 'reconcile')?.subject
  return [source && `${source.file} ${source.start}`, subject && placeKey(subject)].filter(
    (topic) => topic !== undefined,
  )
}

/** Weighs each rule's findings against the others' and against the pipeline around them, which no one rule sees. */
export function weigh(trace: Trace, diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const kept = diagnostics.flatMap((diagnostic) => inContext(trace, diagnostic))
  const errors = kept.filter(({ code, severity }) => severity === 'error' && code !== FALLBACK)
  const explained = new Set(errors.flatMap((error) => topicsOf(trace, error)))
  return kept.filter(
    (diagnostic) => diagnostic.code !== FALLBACK || !topicsOf(trace, diagnostic).some((topic) => explained.has(topic)),
  )
}
