import { spellPath, startsWith, stringAt, valueAt, type Path } from '../../go/path.ts'
import { inCluster, inDesired, isSamePlace, placeKey, type Place } from '../../trace/place.ts'
import { enclosing, type Step } from '../../trace/step.ts'
import { pathOf } from '../rules/patches/finding.ts'
import { resourceOf } from '../verdicts/passes.ts'
import { blockedAt } from './inquiry.ts'
import type { Link } from './link.ts'
import type { Absences } from './missing.ts'
import { inputOf, patchTitle } from './patches.ts'

// The patches that are there to set a field, and did not.

function overlaps(target: Path, path: Path): boolean {
  return target.length > 0 && target.slice(0, path.length).every((part, index) => part === path[index] || part === '*')
}

/** The document that a patch writes to. */
function targetOf(type: string, resource: string | undefined, xr: Place): Place {
  if (type.includes('ToComposite')) return inDesired(xr.ref)
  if (resource !== undefined && !type.includes('ToEnvironment')) return inDesired(xr.ref, resource)
  return type.includes('FromEnvironment') ? inDesired(xr.ref) : { store: 'environment', ref: xr.ref }
}

function fateOf({ outcome, detail }: Step<'patch'>): string {
  if (outcome === 'failed') return 'failed'
  if (detail.holds) return 'is Required, and holds the resource back'
  return outcome === 'waiting' ? 'waits' : 'was skipped'
}

/** A patch that wrote nothing, and what it lacked. */
export function idlePatch(absences: Absences, step: Step<'patch'>): Link {
  const { missing, via, type, to } = step.detail
  const { roster, tracer } = absences.inquiry
  const read = step.reads[missing ?? -1]
  const causes = read ? [absences.of(read)] : step.detail.input === undefined ? [] : [inputOf(step, tracer)]
  // With no read, the resource that it would read does not exist.
  if (step.reads.length === 0) causes.push(absences.unready(roster.at(step.subject)!))
  const place = targetOf(type, resourceOf(step), enclosing(step, 'reconcile')!.subject!)
  const link = blockedAt(step, `${patchTitle(step)} ${fateOf(step)}`, causes)
  return { ...link, field: { place, path: pathOf(to) }, detail: read ? undefined : link.detail, via: via?.source }
}

export function patchesTo(absences: Absences, place: Place): Step<'patch'>[] {
  const xr = inCluster(place.ref)
  return absences.inquiry
    .steps(absences.inquiry.current(place.ref), 'patch')
    .filter((step) => placeKey(targetOf(step.detail.type, resourceOf(step), xr)) === placeKey(place))
}

/** A patch ran, and yet the field is not there. */
function undone(absences: Absences, step: Step<'patch'>, path: Path): Link[] {
  const { inquiry } = absences
  const { run, tracer, now } = inquiry
  const write = step.writes[0]!
  const [read] = step.reads
  const aimed = write.paths?.find((target) => startsWith(path, target))
  if (valueAt(write.after, path) === undefined) {
    const isPlain = aimed && read && step.children.length === 0
    const causes = isPlain
      ? [absences.of({ place: read.place, path: [...read.path, ...path.slice(aimed.length)] })]
      : []
    return aimed ? [blockedAt(step, `${patchTitle(step)} wrote ${spellPath(aimed)} without it`, causes)] : []
  }
  const remover = run.timeline
    .history(write.place)
    .find(
      ({ index, after }) =>
        index > write.index && index < now && after !== undefined && valueAt(after, path) === undefined,
    )
  const written = tracer.field(write.place, path, write.index + 1)!
  if (remover !== undefined) return [blockedAt(remover.step, `Overwritten by ${remover.step.title}`, [written])]
  const isXr = write.place.store === 'desired' && write.place.resource === undefined
  if (isXr && step.detail.mode === 'function' && path[0] !== 'status') {
    return [blockedAt(step, 'Discarded: a function may change only the status of its XR', [written])]
  }
  const reconcile = enclosing(step, 'reconcile')!
  const member = inquiry.roster.at(write.place)
  const refusal = inquiry
    .steps(reconcile, 'request')
    .find(({ outcome, subject }) => outcome === 'failed' && inquiry.roster.at(subject) === member)
  if (refusal !== undefined) return [blockedAt(refusal, 'Patched, but the API server refused it', [written])]
  const causes = !isXr && member?.desired && !inquiry.refOf(member) ? [absences.unready(member)] : [written]
  return [blockedAt(reconcile, 'Patched, but not stored', causes)]
}

/** Patches that never ran, because their resource was held or had failed. */
function unreached(absences: Absences, place: Place, path: Path): Link[] {
  const { inquiry } = absences
  return inquiry.steps(inquiry.current(place.ref), 'base').flatMap((base) => {
    const member = inquiry.roster.at(base.subject)
    const patch = base.detail.patches.find(({ spec }) => {
      const to = stringAt(spec, 'toFieldPath') ?? stringAt(spec, 'fromFieldPath') ?? ''
      const target = targetOf(stringAt(spec, 'type') ?? '', resourceOf(base), inCluster(place.ref))
      return isSamePlace(target, place) && overlaps(pathOf(to), path)
    })
    if (patch === undefined || member === undefined) return []
    const causes = base.parent?.outcome === 'applied' && inquiry.refOf(member) ? [] : [absences.unready(member)]
    return {
      kind: 'blocked',
      title: `The patch of ${member.name} was not reached`,
      step: base.parent,
      source: patch.node.range,
      causes,
    }
  })
}

/** What became of each patch that aims at a field of the desired state or the environment. */
export function patchesFor(absences: Absences, place: Place, path: Path): Link[] {
  const patches = patchesTo(absences, place).filter(({ detail }) => overlaps(pathOf(detail.to), path))
  if (patches.length === 0) return unreached(absences, place, path)
  return patches.flatMap((step) =>
    step.writes.length === 0 ? idlePatch(absences, step) : undone(absences, step, path),
  )
}
