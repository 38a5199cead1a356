import type { Finished } from '../../engine/run.ts'
import type { Phase } from '../../engine/simulate.ts'
import { listNames } from '../../trace/wording.ts'

export interface Comparison {
  readonly isSame: boolean
  readonly message: string
}

/** The codes of the errors and warnings that `run` has more of than `other`. Messages quote values, which have changed. */
function surplus(run: Finished<Phase[]>, other: Finished<Phase[]>): string[] {
  const balance = new Map<string, number>()
  for (const [{ diagnostics }, change] of [
    [run, 1],
    [other, -1],
  ] as const) {
    for (const { code, severity } of diagnostics) {
      if (severity !== 'info') balance.set(code, (balance.get(code) ?? 0) + change)
    }
  }
  return [...balance].flatMap(([code, count]) => (count > 0 ? code : []))
}

function verdicts({ result }: Finished<Phase[]>): string {
  return result?.map(({ verdict }) => verdict).join(', then ') ?? 'none'
}

/** Whether a redacted workspace still shows what the original did: its verdicts, errors and warnings. */
export function compareRuns(original: Finished<Phase[]>, redacted: Finished<Phase[]>): Comparison {
  const [before, after] = [verdicts(original), verdicts(redacted)]
  const [lost, gained] = [surplus(original, redacted), surplus(redacted, original)]
  const changes = [
    before !== after && `The verdict was “${before}” and is now “${after}”.`,
    lost.length > 0 && `Gone: ${listNames(lost)}.`,
    gained.length > 0 && `New: ${listNames(gained)}.`,
  ].filter(Boolean)
  if (changes.length === 0) {
    return { isSame: true, message: `It still reproduces: the verdict (${after}), errors and warnings are the same.` }
  }
  const start =
    before === after && lost.length === 0 ? 'It still reproduces, but not alone.' : 'It no longer reproduces as it did.'
  return { isSame: false, message: `${start} ${changes.join(' ')}` }
}
