import { GoError } from '../../go/error.ts'
import { listAt, mapAt, spellPath, valueAt, type Path } from '../../go/path.ts'
import { quote } from '../../go/strconv.ts'
import type { ValueMap } from '../../go/value.ts'
import { setField } from '../../kube/fieldpath.ts'
import { nameOf } from '../../kube/object.ts'
import { applyDefaults } from '../../kube/schema/defaults.ts'
import { joinProblems, problem } from '../../kube/schema/problem.ts'
import { prune } from '../../kube/schema/prune.ts'
import { propertiesOf, schemaAt } from '../../kube/schema/schema.ts'
import { validate } from '../../kube/schema/validate.ts'
import type { Problem as SchemaProblem } from '../../trace/kinds/cluster.ts'
import type { Recorder } from '../../trace/recorder.ts'
import { fieldRange } from '../../trace/source.ts'
import type { Document } from '../../workspace/workspace.ts'
import { loadDialect, writtenPatches } from '../patches/dialect.ts'
import { describeProblem, recordProblem, type Problem } from '../patches/problem.ts'
import { baseProblems, decodeBase, UndecodableBase } from './bases.ts'
import { COMPOSITION } from './crd.ts'
import { checkComposition, type NativeSpec } from './validate.ts'

interface Admission {
  readonly admitted: Document
  readonly dropped: readonly Path[]
  readonly problems: readonly Problem[]
  /** The whole message of a refusal. */
  readonly refusal: string | undefined
}

const NOT_CHECKED = problem(
  'invalid',
  [],
  'Invalid value: "null": some validation rules were not checked because the object was invalid; correct the existing errors to complete validation',
)

const admissions = new WeakMap<Document, Admission>()

function basesOf(composition: ValueMap): [ValueMap, Path][] {
  return listAt(composition, 'spec', 'resources').flatMap((resource, index) => {
    const base = mapAt(resource, 'base')
    return base === undefined ? [] : [[base, ['spec', 'resources', index, 'base']]]
  })
}

function withDecodedBases(composition: ValueMap): ValueMap {
  const resources = [...listAt(composition, 'spec', 'resources')]
  for (const [base, path] of basesOf(composition)) {
    resources[Number(path[2])] = { ...mapAt(composition, ...path.slice(0, -1)), base: decodeBase(base, path) }
  }
  return resources.length === 0 ? composition : setField(composition, ['spec', 'resources'], resources)
}

function fromSchema({ path, message }: Omit<SchemaProblem, 'type'>, composition: ValueMap): Problem {
  const [named = '', ...text] = message.split(': ')
  const schema = schemaAt(COMPOSITION, path)
  const choices = listAt(schema, 'enum').map(String)
  const wantsText = schema === undefined || schema.type === 'string'
  return { path, named, text: text.join(': '), value: wantsText ? valueAt(composition, path) : undefined, choices }
}

/** The CRD's checks come first, and the webhook sees only what passes them. */
async function check(composition: ValueMap): Promise<Pick<Admission, 'problems' | 'refusal'>> {
  const refused = (all: readonly SchemaProblem[]): string =>
    `Composition.apiextensions.crossplane.io ${quote(nameOf(composition))} is invalid: ${joinProblems(all)}`
  const found = [
    ...validate(composition, COMPOSITION, undefined, {}),
    ...basesOf(composition).flatMap(([base, path]) => baseProblems(base, path)),
  ]
  if (found.length > 0) {
    const blocksRules = found.some(({ type }) => type !== 'invalid' && type !== 'duplicate')
    const problems = found.map((each) => fromSchema(each, composition))
    return { problems, refusal: refused(blocksRules ? [...found, NOT_CHECKED] : found) }
  }
  const spec = (mapAt(composition, 'spec') ?? {}) as NativeSpec
  const problems = checkComposition(spec, await loadDialect('native', writtenPatches(spec)))
  const all = problems.map((each) => ({ type: 'invalid' as const, path: each.path, message: describeProblem(each) }))
  return { problems, refusal: problems.length === 0 ? undefined : refused(all) }
}

async function examine(document: Document): Promise<Admission> {
  const { value: pruned, unknown: dropped } = prune(document.value, COMPOSITION, true)
  try {
    const { value } = applyDefaults(withDecodedBases(pruned), COMPOSITION)
    return { admitted: { ...document, value }, dropped, ...(await check(value)) }
  } catch (error) {
    if (!(error instanceof UndecodableBase)) throw error
    const { path, value, message } = error
    const text = 'has the wrong type, so the API server cannot decode the Composition'
    return { admitted: document, dropped, problems: [{ path, named: spellPath(path), text, value }], refusal: message }
  }
}

/** The Composition as its CRD prunes and defaults it. Throws a `GoError` for one that the CRD or Crossplane refuses. */
export async function admit(composition: Document, step: Recorder): Promise<Document> {
  const known = admissions.get(composition)
  const admission = known ?? (await examine(composition))
  admissions.set(composition, admission)
  const { admitted, dropped, problems, refusal } = admission
  // The API server prunes a Composition once, however many reconciles use it.
  for (const path of known === undefined ? dropped : []) {
    const node = composition.source.at(...path)
    const siblings = Object.keys(propertiesOf(schemaAt(COMPOSITION, path.slice(0, -1))) ?? {})
    step
      .begin('dropped-field', `Drop ${spellPath(path)}`, { path, node, known: siblings }, { source: fieldRange(node) })
      .end('skipped', `unknown field ${quote(spellPath(path))}`)
  }
  for (const each of problems) recordProblem(each, composition.source, step)
  if (refusal !== undefined) throw new GoError(refusal)
  return admitted
}
