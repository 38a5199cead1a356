import { changes } from '../../../go/diff.ts'
import { unlessFailing } from '../../../go/error.ts'
import { unmarshal } from '../../../go/json.ts'
import { spellPath, valueAt, type Path } from '../../../go/path.ts'
import { isMap, jsonEqual, type Value } from '../../../go/value.ts'
import type { Diagnostic } from '../../../trace/diagnostic.ts'
import { inCluster, isSamePlace, objectKey, placeKey } from '../../../trace/place.ts'
import { enclosing, type Step, type Write } from '../../../trace/step.ts'
import { listNames, showValue } from '../../../trace/wording.ts'
import type { Run } from '../../rule.ts'
import {
  concludedPhases,
  fieldName,
  isLateInitialized,
  nameIn,
  sourceAt,
  specPathOf,
  standingsOf,
  subjectKey,
  writerAt,
  type Standing,
} from './standing.ts'

/** One turn of a loop. */
interface Turn {
  /** Such as "every 2 rounds". */
  readonly every: string
  readonly writes: readonly Write[]
}

/** An update of one attribute that is sent again in every turn. */
interface Repeat {
  readonly standing: Standing
  readonly turn: Turn
  readonly write: Write
  readonly attribute: string
  readonly path: Path
}

/** For each update that a loop keeps sending: the field, and who writes its other side. */
export function* loops(run: Run): Iterable<Diagnostic> {
  const phases = concludedPhases(run)
  for (const phase of phases.filter(({ detail }) => detail.verdict === 'looping')) {
    const told = new Set<string>()
    for (const repeat of repeatsIn(run, phase)) {
      const rivals = rivalsOf(repeat)
      const owners = [objectKey(repeat.standing.ref), ...rivals.map(({ step }) => subjectKey(step))]
      const key = rivals.length > 0 ? [...new Set(owners)].sort().join() : `${owners[0]} ${repeat.attribute}`
      if (told.has(key)) continue
      told.add(key)
      const finding = rivals.length > 0 ? twoOwners(repeat, rivals) : (specFlips(repeat) ?? neverAgrees(repeat))
      const severity = phase === phases[0] ? 'error' : 'warning'
      yield { ...finding, severity, source: sourceAt(repeat.standing, repeat.path), step: repeat.write.step.id }
    }
  }
}

function* repeatsIn(run: Run, phase: Step<'phase'>): Iterable<Repeat> {
  const period = phase.detail.period ?? 1
  const start = phase.children.filter(({ kind }) => kind === 'round').at(-period)?.start
  const writes = run.trace.writes.slice(start, run.timeline.after(phase))
  const turn = { every: period === 1 ? 'every round' : `every ${period} rounds`, writes }
  const standings = standingsOf(run).filter((standing) => standing.phase === phase)
  const byKey = new Map(standings.map((standing) => [objectKey(standing.ref), standing]))
  for (const write of writes) {
    const standing = write.step.kind === 'cloud-write' ? byKey.get(subjectKey(write.step)) : undefined
    if (standing === undefined || write.place.store !== 'cloud') continue
    for (const [attribute = ''] of write.paths ?? []) {
      const path = specPathOf(standing, [attribute])
      if (path !== undefined) yield { standing, turn, write, attribute: String(attribute), path }
    }
  }
}

function changed({ before, after }: Write, path: Path): boolean {
  return !jsonEqual(valueAt(before, path), valueAt(after, path))
}

/** The writes by which other resources change the same attribute of the same cloud object. */
function rivalsOf({ turn, write, attribute }: Repeat): Write[] {
  return turn.writes.filter(
    (other) =>
      other.step.kind === 'cloud-write' &&
      subjectKey(other.step) !== subjectKey(write.step) &&
      isSamePlace(other.place, write.place) &&
      changed(other, [attribute]),
  )
}

type Told = Pick<Diagnostic, 'code' | 'message'>

function twoOwners({ standing, turn, write, path }: Repeat, rivals: readonly Write[]): Told {
  const others = listNames([
    ...new Set(rivals.flatMap(({ step }) => (step.subject ? nameIn(standing.run, step.subject.ref) : []))),
  ])
  const field = fieldName(path)
  const both = `${standing.name} and ${others} both own ${field} in the cloud and undo each other ${turn.every}`
  if (
    rivals.every(
      ({ step }) => step.subject?.ref.kind === standing.ref.kind && step.subject.ref.kind === write.place.ref.kind,
    )
  ) {
    const message = `${both}: they stand for one cloud object, "${write.place.resource}". Give each its own external name, or let only one manage it.`
    return { code: 'two-owners', message }
  }
  let whose = `the ${field} of ${standing.ref.name}`
  if (valueAt(standing.object, path) === undefined)
    whose = `leaving it unset in ${standing.ref.name} means empty, which`
  else if (isLateInitialized(writerAt(standing, path))) whose += ', added by late initialization,'
  return {
    code: 'two-owners',
    message: `${both}: ${whose} stands for the whole value, and so undoes what the other writes. Keep one owner.`,
  }
}

function specFlips({ standing, turn, path }: Repeat): Told | undefined {
  const place = placeKey(inCluster(standing.ref))
  const flips = turn.writes.filter((write) => placeKey(write.place) === place && changed(write, path))
  const configs = turn.writes.filter(
    ({ place: { store, ref } }) => store === 'config' && objectKey(ref) === objectKey(standing.ref),
  )
  if (flips.length === 0 || configs.length === 0) return undefined
  const sides = flips.map(
    (write) => `${writerName(standing.run, write.step)} writes ${showValue(valueAt(write.after, path) ?? null, 40)}`,
  )
  return {
    code: 'spec-keeps-changing',
    message:
      `${fieldName(path)} of ${standing.name} never settles, so the cloud is updated ${turn.every}: ` +
      `${listNames([...new Set(sides)])}. Give the field one writer and one value.`,
  }
}

function writerName(run: Run, step: Step): string {
  if (enclosing(step, 'late-initialize') !== undefined) return 'late initialization'
  if (enclosing(step, 'references') !== undefined) return 'its reference'
  if (enclosing(step, 'initialize') !== undefined) return 'the provider'
  const controller = enclosing(step, 'reconcile')?.subject
  return controller === undefined ? 'the user' : nameIn(run, controller.ref)
}

function neverAgrees({ standing, turn, write, attribute, path }: Repeat): Told {
  const sent = write.step.reads.find(({ place }) => place.store === 'config')?.document?.[attribute]
  const [change] = changes(asDocument(sent), asDocument(standing.state?.[attribute]))
  const field = `${fieldName(path)} of ${standing.name}`
  const member = change === undefined || change.path.length === 0 ? undefined : spellPath(change.path)
  const held = showValue(change?.after ?? null)
  const what =
    member !== undefined && change?.before === undefined
      ? `adds ${member}: ${held} to ${field} after every write. Write ${member} yourself.`
      : `turns ${member === undefined ? '' : `${member} in `}${field} from ${showValue(change?.before ?? null)} into ` +
        `${held} after every write. Write it as the cloud holds it.`
  return { code: 'cloud-never-agrees', message: `An update is sent ${turn.every}, for ever: the cloud ${what}` }
}

/** A string that holds a JSON object is compared as that object. */
function asDocument(value: Value | undefined): Value | undefined {
  if (typeof value !== 'string') return value
  const parsed = unlessFailing(() => unmarshal(value, 'any'))
  return isMap(parsed) ? parsed : value
}
