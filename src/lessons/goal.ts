import type { Settings } from '../engine/settings.ts'
import { runSimulation } from '../engine/simulate.ts'
import { spellPath, type Path } from '../go/path.ts'
import { isMap, own, type Value } from '../go/value.ts'
import { mergePatch } from '../kube/merge-patch.ts'
import { readYaml } from '../kube/yaml/read.ts'
import { writeYaml } from '../kube/yaml/write.ts'
import { showValue } from '../trace/wording.ts'
import type { ParseCache } from '../workspace/read.ts'
import type { File } from '../workspace/workspace.ts'
import { describeExpectation, shortfall } from './expectation.ts'
import type { Case, Lesson } from './lesson.ts'

interface Check {
  readonly wanted: string
  /** What is there instead. Undefined when it holds. */
  readonly shortfall: string | undefined
}

export interface CaseResult {
  /** How the case differs from the lesson's files: "With spec.size: 3". */
  readonly name: string
  readonly checks: readonly Check[]
}

export interface GoalResult {
  readonly met: boolean
  readonly cases: readonly CaseResult[]
}

function describeGiven(value: Value, path: Path): string[] {
  if (isMap(value)) return Object.entries(value).flatMap(([key, inner]) => describeGiven(inner, [...path, key]))
  return [value === null ? `no ${spellPath(path)}` : `${spellPath(path)}: ${showValue(value)}`]
}

function asGiven(file: File, { given }: Case): File {
  const patch = own(given, file.name)
  if (patch === undefined) return file
  const documents = readYaml(file.name, file.text).documents.map(({ value }, index) =>
    writeYaml(index === 0 && isMap(value) ? mergePatch(value, patch) : value),
  )
  return { ...file, text: documents.join('---\n') }
}

async function tryCase(each: Case, files: readonly File[], settings: Settings): Promise<CaseResult> {
  const { run, result, error } = await runSimulation(files, settings)
  const verdict = result?.at(-1)?.verdict
  const checks = each.expect.map((expected) => ({
    wanted: describeExpectation(expected),
    shortfall: error === undefined ? shortfall(run, expected) : 'The text has an error.',
  }))
  // Right values in a world that fails or loops are no answer. It is only said when it is all that is wrong.
  if (verdict !== 'settled' && checks.every((check) => check.shortfall === undefined)) {
    checks.push({ wanted: 'The run settles', shortfall: `It is ${verdict}.` })
  }
  const given = Object.values(each.given).flatMap((patch) => describeGiven(patch, []))
  return { name: each.name ?? (given.length > 0 ? `With ${given.join(', ')}` : 'As given'), checks }
}

/**
 * Runs the learner's work once for each case of the goal. Cases after the first have other seeds, so an ID copied from
 * the screen is as wrong there as a copied value of the XR.
 */
export async function checkGoal(lesson: Lesson, work: readonly File[], settings: Settings): Promise<GoalResult> {
  const fixed = lesson.files.filter(({ name }) => name !== lesson.edit)
  const learners = work.filter(({ name }) => !fixed.some((file) => file.name === name))
  const cases: CaseResult[] = []
  // Not the caller's cache, which must keep the files on screen.
  const parseCache: ParseCache = new Map()
  for (const [index, each] of lesson.goal.entries()) {
    const files = [...learners, ...fixed.map((file) => asGiven(file, each))]
    const seed = index === 0 ? settings.seed : `${settings.seed} ${index}`
    cases.push(await tryCase(each, files, { ...settings, seed, parseCache }))
  }
  return { met: cases.every(({ checks }) => checks.every((check) => check.shortfall === undefined)), cases }
}
