import { spellPath, type Path } from '../../../go/path.ts'
import { fixOf, quoteValue, renameKey, setField } from '../../../kube/yaml/edit.ts'
import type { Diagnostic } from '../../../trace/diagnostic.ts'
import { stepsOfKind, type Step } from '../../../trace/step.ts'
import { listNames, nearestName } from '../../../trace/wording.ts'
import type { Rule, Run } from '../../rule.ts'
import { at } from './finding.ts'

type Advice = Pick<Diagnostic, 'fix'> & { readonly text: string }

function advise({ message, detail: { root, path, value, choices = [], cause } }: Step<'validation'>): Advice {
  const [field, key] = [root.at(...path), spellPath(path.slice(-1))]
  if (cause !== undefined) return { text: ` Go's RE2 has no lookaround or backreferences, and says: ${cause}.` }
  if (typeof value !== 'string' && typeof value !== 'object' && value !== undefined) {
    return {
      text: ` YAML reads it as ${value}; for a string, put it in quotes.`,
      fix: fixOf('Put it in quotes', quoteValue(field)),
    }
  }
  if (typeof value === 'string' && message?.includes('Unsupported value') && /Environment|^Replace$/.test(value)) {
    return { text: ' Only the function has that type: convert this Composition to a pipeline.' }
  }
  const meant = typeof value === 'string' ? nearestName(value, choices) : undefined
  const right = meant ?? (choices.length === 1 && value === undefined ? choices[0] : undefined)
  if (right === undefined)
    return {
      text: choices.length > 0 && !message?.includes('supported values') ? ` Use ${listNames(choices, 'or', 10)}.` : '',
    }
  const edit = `${field.exact ? 'Write' : 'Add'} ${key}: ${right === 'True' ? '"True"' : right}`
  return { text: ` ${edit}.`, fix: fixOf(edit, setField(root, path, right)) }
}

/** What the API server, Crossplane's webhook or the function refuses before any patch runs. */
function* refusals({ trace }: Run): Iterable<Diagnostic> {
  for (const step of stepsOfKind(trace, 'validation')) {
    const { text, fix } = advise(step)
    yield { ...at(step), code: 'patch-invalid', severity: 'error', message: `${step.message}.${text}`, fix }
  }
}

/** Fields of other versions and modes, which a slip of spelling does not explain. */
function foreignAdvice(path: Path): string | undefined {
  const field = path.slice(-2).join('.')
  if (field === 'spec.environment') return 'Crossplane 1.18 moved environments to function-environment-configs.'
  return field === 'policy.toFieldPath' ? "That is the function's policy; this mode has mergeOptions." : undefined
}

function* droppedFields({ trace }: Run): Iterable<Diagnostic> {
  for (const step of stepsOfKind(trace, 'dropped-field')) {
    const { path, node, known } = step.detail
    if (path[0] === 'status') continue
    const foreign = foreignAdvice(path)
    const meant = foreign === undefined ? nearestName(String(path.at(-1)), known) : undefined
    const advice =
      foreign ?? (meant === undefined ? `It takes ${listNames(known, 'and', 8)} there.` : `Write ${meant}.`)
    const message = `A Composition has no field ${spellPath(path)}: the API server drops it, and kubectl refuses it. ${advice}`
    const fix = meant === undefined ? undefined : fixOf(`Rename to ${meant}`, renameKey(node, meant))
    yield { ...at(step), code: 'composition-field-dropped', severity: 'warning', message, fix }
  }
}

export const rules: readonly Rule[] = [refusals, droppedFields]
