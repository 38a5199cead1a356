import { valueAt, type Path } from '../../../go/path.ts'
import type { Diagnostic } from '../../../trace/diagnostic.ts'
import type { ConfigProblem } from '../../../trace/kinds/provider.ts'
import { lastBelow, type Write } from '../../../trace/step.ts'
import { listNames, showValue } from '../../../trace/wording.ts'
import { fieldName, isLateInitialized, sourceAt, specPathOf, writerAt, type Standing } from './standing.ts'

const MISSING = 'Missing required argument'
const CONFLICT = 'Conflicting configuration arguments'

/** A problem, with the top-level field of the spec that it is in and the write that put that there. */
interface Traced extends ConfigProblem {
  readonly field: Path | undefined
  readonly writer: Write | undefined
}

/** Why the Terraform CLI rejects a resource's configuration. */
export function invalidConfig(standing: Standing): Diagnostic[] | undefined {
  const step = lastBelow(standing.pass, 'validate-config')
  if (step?.outcome !== 'failed') return undefined
  const problems = step.detail.problems.map((problem): Traced => {
    const field = specPathOf(standing, problem.path.slice(0, 1))
    return { ...problem, field, writer: field && writerAt(standing, field) }
  })
  const late = problems.filter(({ writer }) => isLateInitialized(writer))
  const dropped = late.filter(({ summary }) => summary === MISSING)
  const conflicts = late.some(({ summary }) => summary === CONFLICT)
    ? problems.filter(({ summary }) => summary === CONFLICT)
    : []
  const rest = problems.filter((problem) => !dropped.includes(problem) && !conflicts.includes(problem))
  return [
    ...(dropped.length > 0 ? [droppedZeros(standing, dropped)] : []),
    ...(conflicts.length > 0 ? [copiedConflict(standing, conflicts)] : []),
    ...rest.map(({ summary, detail, path }): Diagnostic => {
      const message = `Terraform rejects the configuration of ${standing.name}: ${summary}${detail && `: ${detail}`}`
      const source = sourceAt(standing, specPathOf(standing, path))
      return { code: 'terraform-rejects-config', severity: 'error', message, source, step: step.id }
    }),
  ]
}

function namesOf(problems: readonly Traced[]): string[] {
  return [...new Set(problems.map(({ field, path }) => fieldName(field ?? path)))]
}

function droppedZeros(standing: Standing, problems: readonly Traced[]): Diagnostic {
  const members = problems.map(({ path }) => {
    const observed = valueAt(standing.state, path)
    const name = (specPathOf(standing, path) ?? path).at(-1)
    return observed === undefined ? String(name) : `${name}: ${showValue(observed)}`
  })
  const fields = namesOf(problems)
  return lateInitBreaks(
    standing,
    problems,
    `You did not write ${listNames(fields, 'or')} in ${standing.name}: late initialization copied ` +
      `${fields.length > 1 ? 'them' : 'it'} from the cloud and dropped ${listNames([...new Set(members)])}, which ` +
      'Terraform requires. Write those into the spec, or upgrade the provider.',
  )
}

function copiedConflict(standing: Standing, problems: readonly Traced[]): Diagnostic {
  const copied = namesOf(problems.filter(({ writer }) => isLateInitialized(writer)))
  const written = namesOf(problems).filter((name) => !copied.includes(name))
  const beside = written.length > 0 ? ` beside your ${listNames(written)}` : ''
  const advice =
    written.length > 0 ? 'Leave LateInitialize out of managementPolicies.' : `Set ${copied[0]} yourself from the start.`
  return lateInitBreaks(
    standing,
    problems,
    `Late initialization added ${listNames(copied)} to ${standing.name}${beside}, and Terraform allows only one. ${advice}`,
  )
}

function lateInitBreaks(standing: Standing, problems: readonly Traced[], message: string): Diagnostic {
  const { field, writer } = problems.find((problem) => isLateInitialized(problem.writer))!
  const source = sourceAt(standing, field)
  return { code: 'late-init-breaks-config', severity: 'error', message, source, step: writer?.step.parent?.id }
}
