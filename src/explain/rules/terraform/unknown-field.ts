import { nestedFields, type Fields } from '../../../catalog/field.ts'
import type { KindFacts } from '../../../catalog/kind.ts'
import { crdNameOf } from '../../../catalog/names.ts'
import { spellPath, valueAt, type Path } from '../../../go/path.ts'
import { EXTERNAL_NAME } from '../../../kube/object.ts'
import type { FindingCode } from '../../../trace/codes.ts'
import type { Diagnostic } from '../../../trace/diagnostic.ts'
import { listNames, nearestName } from '../../../trace/wording.ts'
import type { Run } from '../../rule.ts'
import { specFieldsOf } from './faults.ts'
import { rename, retarget } from './fixes.ts'
import { membersOf } from './shape.ts'
import type { Subject } from './subjects.ts'

const DEEPEST_SEARCH = 3

/** The shallowest paths at which the kind has a field of this name. */
function homesOf(fields: Fields, name: string, root: Path): Path[] {
  let level = [{ fields, path: root }]
  for (let depth = 0; depth < DEEPEST_SEARCH; depth++) {
    const homes = level.filter((block) => membersOf(block.fields).has(name))
    if (homes.length > 0) return homes.map(({ path }) => [...path, name])
    level = level.flatMap((block) =>
      [...block.fields.values()].flatMap(({ name: key, type }) => {
        const inner = nestedFields(type)
        return inner ? [{ fields: inner, path: [...block.path, key, ...(type.kind === 'list' ? [0] : [])] }] : []
      }),
    )
  }
  return []
}

/** A name that is near a right one, or right in another place, is a slip. Any other may be of another release. */
export function unknownField(
  run: Run,
  facts: KindFacts,
  subject: Subject,
  path: Path,
  siblings: readonly string[],
): Diagnostic {
  const [name, cause] = [String(path.at(-1)), subject.causeOf(path)]
  const { source, step } = cause
  const lead = `${facts.kind} has no field ${spellPath(path)}`
  const isTop = path.length === 3
  const isFree = (other: Path): boolean => valueAt(subject.object, other) === undefined
  const finding = (code: FindingCode, advice: string, fix?: Diagnostic['fix']): Diagnostic => {
    return { code, severity: 'warning', message: `${lead}${advice}`, source, step, fix }
  }
  const note = (advice: string): Diagnostic => ({ ...finding('field-not-in-catalogue', advice), severity: 'info' })

  const { argument } = facts.externalName
  if (isTop && argument !== undefined && crdNameOf(argument) === name) {
    const advice = `. Terraform's ${argument} comes from the annotation ${EXTERNAL_NAME}, which starts as metadata.name. Set that.`
    return finding('field-is-external-name', advice)
  }
  if (path.length === 2 && name === 'deletionPolicy') {
    return finding(
      'misplaced-field',
      ': namespaced kinds dropped it. To orphan, leave Delete out of spec.managementPolicies.',
    )
  }
  if (isTop && facts.atProvider.has(name)) {
    return note(`: in ${facts.provider.release} it is only in status.atProvider, so setting it does nothing.`)
  }
  const near = nearestName(name, siblings)
  if (near !== undefined && isFree(path.with(-1, near))) {
    return finding(
      'misspelt-field',
      `, so its value never reaches Terraform. Write ${near}.`,
      rename(run, cause, path, near),
    )
  }
  const section = path[1] === 'initProvider' ? 'initProvider' : 'forProvider'
  const homes = specFieldsOf(facts).includes(name)
    ? [['spec', name]]
    : homesOf(facts.forProvider, name, ['spec', section])
  const home = homes.length === 1 ? homes[0]! : undefined
  if (home !== undefined && spellPath(home) === spellPath(path)) {
    return finding('misplaced-field', `. Set it in ${spellPath(path.with(1, 'forProvider'))}.`)
  }
  if (home !== undefined && isFree(home)) {
    return finding('misplaced-field', `. It belongs at ${spellPath(home)}.`, retarget(cause, path, home))
  }
  if (homes.length > 1) return note(`. It has ${listNames(homes.map(spellPath), 'and', 4)}.`)
  return note(` in ${facts.provider.release}, so its value is left out here. Another release may have it.`)
}
