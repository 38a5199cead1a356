import type { Finished } from '../../engine/run.ts'
import type { Diagnostic } from '../../trace/diagnostic.ts'
import { stepsOfKind } from '../../trace/step.ts'

/** What a smaller workspace must still show: one finding, or else the last phase's verdict. */
export type Symptom = Pick<Diagnostic, 'code' | 'severity' | 'message'> | 'verdict'

/** Indexes, line numbers, counts and generated names change as text is removed, while the fault stays the same. */
function gist(message: string): string {
  return message.replace(/\w+/g, (word) => (/\d/.test(word) ? '#' : word))
}

function findingKey({ code, severity, message }: Exclude<Symptom, 'verdict'>): string {
  return `${severity} ${code} ${gist(message)}`
}

function verdictKey({ run }: Finished<unknown>): string {
  const { detail, message = '' } = stepsOfKind(run.trace, 'phase').at(-1) ?? {}
  return `${detail?.verdict} ${gist(message)}`
}

function troubles({ diagnostics }: Finished<unknown>): string[] {
  return diagnostics.flatMap((finding) => {
    if (finding.severity === 'info') return []
    return finding.severity === 'error' ? findingKey(finding) : finding.code
  })
}

/** A later sentence that lists names, such as the fields that do exist, would keep all of them in the workspace. */
function essentials(key: string): string[] {
  return key
    .split(/(?<=\.) (?=[A-Z])/)
    .filter((sentence, index) => index === 0 || !/\S+, \S+ (?:and|or) /.test(sentence))
}

/** `among-others` means that the run also has an error or a kind of warning that the original lacked. */
type Outcome = 'shown' | 'among-others' | 'gone'

/** Tells whether a run shows what the original one did. */
export function judgeFor(original: Finished<unknown>, symptom: Symptom): (trial: Finished<unknown>) => Outcome {
  const known = new Set(troubles(original))
  const wanted = essentials(symptom === 'verdict' ? verdictKey(original) : findingKey(symptom))
  const isWanted = (key: string): boolean => wanted.every((sentence) => key.includes(sentence))
  return (trial) => {
    const shown = symptom === 'verdict' ? [verdictKey(trial)] : trial.diagnostics.map(findingKey)
    if (!shown.some(isWanted)) return 'gone'
    return troubles(trial).every((trouble) => known.has(trouble) || isWanted(trouble)) ? 'shown' : 'among-others'
  }
}
