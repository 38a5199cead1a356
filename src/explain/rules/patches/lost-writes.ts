import { spellPath, startsWith, stringAt, valueAt, type Path } from '../../../go/path.ts'
import { isList, isMap, jsonEqual, type Value } from '../../../go/value.ts'
import { fixOf, setField } from '../../../kube/yaml/edit.ts'
import type { Diagnostic, Fix } from '../../../trace/diagnostic.ts'
import type { Step, Write } from '../../../trace/step.ts'
import { listNames, showValue } from '../../../trace/wording.ts'
import type { Rule } from '../../rule.ts'
import { lossOf } from '../../verdicts/fate.ts'
import type { PatchPass } from '../../verdicts/passes.ts'
import { at, labelOf, overPasses } from './finding.ts'

/** The policy that keeps what is there, in the patch's own mode. */
function mergeAdvice(
  { detail: { mode, node } }: Step<'patch'>,
  appends: boolean,
): { advice: string; fix: Fix | undefined } {
  const [path, value, text]: [Path, Value, string] =
    mode === 'function'
      ? [
          ['policy', 'toFieldPath'],
          `ForceMergeObjects${appends ? 'AppendArrays' : ''}`,
          `toFieldPath: ForceMergeObjects${appends ? 'AppendArrays' : ''}`,
        ]
      : [
          ['policy', 'mergeOptions'],
          { [appends ? 'appendSlice' : 'keepMapValues']: true },
          `mergeOptions: {${appends ? 'appendSlice' : 'keepMapValues'}: true}`,
        ]
  return {
    advice: `To keep both, add policy: {${text}}.`,
    fix: fixOf('Merge with what is there', setField(node, path, value)),
  }
}

function replaces({ detail: { spec } }: Step<'patch'>): boolean {
  return (
    valueAt(spec, ['policy', 'mergeOptions']) === undefined &&
    (stringAt(spec, 'policy', 'toFieldPath') ?? 'Replace') === 'Replace'
  )
}

/** Whether an earlier patch, and not only the base, put something in a field. */
function wasPatched(write: Write, path: Path, pass: PatchPass): boolean {
  return pass
    .writes(write.place)
    .some(
      ({ index, paths }) =>
        index < write.index && paths?.some((aimed) => aimed.length > path.length && startsWith(aimed, path)),
    )
}

function replacedCollection(step: Step<'patch'>, pass: PatchPass): Diagnostic | undefined {
  const write = step.writes[0]
  const path = write?.paths?.[0]
  if (write === undefined || path === undefined || !replaces(step) || write.place.resource === undefined)
    return undefined
  const [old, next] = [valueAt(write.before, path), valueAt(write.after, path)]
  let lost: string[] = []
  if (isMap(old) && isMap(next)) lost = Object.keys(old).filter((key) => !Object.hasOwn(next, key))
  else if (isList(old) && isList(next)) {
    const kept = new Set(next.map((item) => showValue(item, Infinity)))
    lost = old.filter((item) => !kept.has(showValue(item, Infinity))).map((item) => showValue(item, 40))
  }
  if (lost.length === 0) return undefined
  const { advice, fix } = mergeAdvice(step, isList(old))
  // What only the base had is often a default that is meant to go.
  const severity = wasPatched(write, path, pass) ? 'warning' : 'info'
  const message = `This patch replaces the whole ${isList(old) ? 'list' : 'map'} ${spellPath(path)}, which drops ${listNames(lost, 'and', 4)}. ${advice}`
  return { ...at(step), code: 'collection-replaced', severity, message, fix }
}

function lostWrite(step: Step<'patch'>, pass: PatchPass): Diagnostic | undefined {
  const loss = lossOf(step, pass)
  if (loss === undefined) return undefined
  const { node, value = null, mode } = step.detail
  const [field, where] = [spellPath(loss.path), at(step, node.at('toFieldPath'))]
  if (loss.kind === 'overwritten') {
    const { step: by, after, paths } = loss.by
    // A wider write, or a second template of the same name, has a finding of its own.
    if (by.kind !== 'patch' || !paths?.some((aimed) => jsonEqual(aimed, loss.path))) return undefined
    const message = `This patch writes ${showValue(value)} to ${field}, and a later one, from ${listNames(by.detail.from)}, replaces it with ${showValue(valueAt(after, loss.path) ?? null)}.`
    return { ...where, code: 'write-overwritten', severity: 'info', message }
  }
  if (loss.why === 'outside-status') {
    const message = `This patch writes ${field} of the XR, and the write is discarded: a function can change only the XR's status. Patch to status.* instead.`
    return { ...where, code: 'write-outside-status', severity: 'warning', message }
  }
  if (loss.why !== 'crossplane' || mode === 'native' || field !== 'metadata.name') return undefined
  const message = `This patch names ${labelOf(step)} ${showValue(value)}, but a resource that exists keeps its name.`
  return { ...where, code: 'write-discarded', severity: 'warning', message }
}

function lostWrites(pass: PatchPass): Diagnostic[] {
  return pass
    .steps('patch')
    .flatMap((step) => [replacedCollection(step, pass) ?? [], lostWrite(step, pass) ?? []].flat())
}

export const rules: readonly Rule[] = [overPasses(lostWrites)]
