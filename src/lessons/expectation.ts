import { rosterOf } from '../explain/roster.ts'
import type { Run } from '../explain/rule.ts'
import { goMessage } from '../go/error.ts'
import { spellPath, valueAt, type Path } from '../go/path.ts'
import { jsonEqual, type Value, type ValueMap } from '../go/value.ts'
import { conditionOf } from '../kube/conditions.ts'
import { parseFieldPath } from '../kube/fieldpath.ts'
import type { Field } from '../kube/yaml/field.ts'
import { showValue } from '../trace/wording.ts'

const STORES = ['cluster', 'config', 'state', 'cloud'] as const
const TESTS = ['equals', 'sameAs', 'absent', 'condition', 'lacksCondition'] as const

/** A document of a resource, which goes by its name in the Composition, or else by its own. */
interface Subject {
  readonly resource: string
  readonly store: (typeof STORES)[number]
}

interface FieldOf extends Subject {
  readonly path: Path
}

/** Something that must hold at the end of a run. */
export type Expectation =
  | (FieldOf & { readonly test: 'equals'; readonly value: Value })
  | (FieldOf & { readonly test: 'sameAs'; readonly other: FieldOf })
  // With an empty path, the whole document.
  | (FieldOf & { readonly test: 'absent' })
  | (Subject & { readonly test: 'condition' | 'lacksCondition'; readonly type: string })

export function readPath(field: Field): Path {
  try {
    return parseFieldPath(field.text() ?? '')
  } catch (error) {
    return field.fail(`This is not a field path: ${goMessage(error)}.`) ?? []
  }
}

export function readStore(field: Field): Subject['store'] {
  return field.at('in').oneOf(...STORES) ?? 'cluster'
}

function readSubject(field: Field): Subject {
  return { resource: field.at('resource').text() ?? '', store: readStore(field) }
}

function readFieldOf(field: Field): FieldOf {
  return { ...readSubject(field), path: readPath(field.at('field')) }
}

export function readExpectation(field: Field): Expectation | undefined {
  if (field.map(['resource', 'in', 'field', ...TESTS]) === undefined) return undefined
  const [test, second] = TESTS.filter((name) => field.at(name).value !== undefined)
  if (test === undefined || second !== undefined) return field.fail(`Write exactly one of ${TESTS.join(', ')}.`)
  const given = field.at(test)
  if (test === 'condition' || test === 'lacksCondition')
    return { ...readSubject(field), test, type: given.text() ?? '' }
  if (test === 'equals') return { ...readFieldOf(field), test, value: given.value! }
  if (test === 'absent')
    return given.oneOf(true) && { ...readSubject(field), test, path: field.at('field').optional(readPath) ?? [] }
  return given.map(['resource', 'in', 'field']) && { ...readFieldOf(field), test, other: readFieldOf(given) }
}

const STORE_WORDS: Readonly<Record<Subject['store'], string>> = {
  cluster: '',
  config: '’s Terraform config',
  state: '’s Terraform state',
  cloud: '’s cloud object',
}

function spell({ resource, store, path }: FieldOf): string {
  return `${path.length > 0 ? `${spellPath(path)} of ` : ''}${resource}${STORE_WORDS[store]}`
}

export function describeExpectation(expected: Expectation): string {
  if ('type' in expected)
    return `${expected.resource} should ${expected.test === 'condition' ? '' : 'not '}be ${expected.type}`
  if (expected.test === 'absent')
    return `${spell(expected)} should not ${expected.path.length > 0 ? 'be set' : 'exist'}`
  return `${spell(expected)} should be ${expected.test === 'equals' ? showValue(expected.value) : spell(expected.other)}`
}

function documentOf(run: Run, { resource, store }: Subject): ValueMap | undefined {
  const roster = rosterOf(run)
  return run.timeline
    .worldAt()
    .findLast(({ place, after }) => after && place.store === store && roster.at(place)?.name === resource)?.after
}

/** What is there instead. Undefined when the expectation holds. */
export function shortfall(run: Run, expected: Expectation): string | undefined {
  const document = documentOf(run, expected)
  if (expected.test === 'absent' && expected.path.length === 0) return document && 'It does.'
  if (document === undefined) return `${expected.resource}${STORE_WORDS[expected.store]} does not exist.`
  if ('type' in expected) {
    const condition = conditionOf(document, expected.type)
    if (expected.test === 'lacksCondition') return condition?.status === 'True' ? 'It is.' : undefined
    return condition?.status === 'True' ? undefined : `It is not${condition?.message ? `: ${condition.message}` : '.'}`
  }
  const found = valueAt(document, expected.path)
  if (found === undefined) return expected.test === 'absent' ? undefined : 'It is not set.'
  const holds =
    expected.test === 'sameAs'
      ? jsonEqual(found, valueAt(documentOf(run, expected.other), expected.other.path))
      : expected.test === 'equals' && jsonEqual(found, expected.value)
  return holds ? undefined : `It is ${showValue(found)}.`
}
