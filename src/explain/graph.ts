import { groupBy } from '../go/group-by.ts'
import { overlaps, spellPath, type Path } from '../go/path.ts'
import { leavesOf, outputRangeOf } from '../trace/output.ts'
import { inDesired, type Place } from '../trace/place.ts'
import { enclosing, stepsOfKind, type Step } from '../trace/step.ts'
import { rosterOf, type Member, type Roster } from './roster.ts'
import type { Run } from './rule.ts'
import { pathOf } from './rules/patches/finding.ts'
import { resourceOf } from './verdicts/passes.ts'

/**
 * - `owns`: a claim and its XR, or an XR and what it composes.
 * - `reference`: the provider fills a field of `to` from `from`.
 * - `status`: the Composition carries a value of `from` to `to`, directly or through the XR's status.
 * - `sequence`: function-sequencer holds `to` back until `from` is ready.
 */
export type EdgeKind = 'owns' | 'reference' | 'status' | 'sequence'

/** Joins two members by their ids, in the direction in which values go. */
export interface Edge {
  readonly kind: EdgeKind
  readonly from: string
  readonly to: string
  /** The fields that go along it. */
  readonly fields: readonly string[]
}

/** A value that a patch or a template takes from a document, for a resource or for a field of the XR. */
interface Use {
  readonly xr: Member
  readonly from: Member
  readonly read: Path
  readonly to: Member
  readonly written: Path
}

function patchUses(step: Step<'patch'>, xr: Member, roster: Roster): Use[] {
  const { type, from, to } = step.detail
  const resource = resourceOf(step) === undefined ? undefined : roster.at(step.subject)
  if (resource === undefined || type.includes('Environment')) return []
  const [source, target] = type.includes('ToComposite') ? [resource, xr] : [xr, resource]
  return from.map((text) => ({ xr, from: source, read: pathOf(text), to: target, written: pathOf(to) }))
}

function templateUses({ detail }: Step<'template'>, xr: Member, roster: Roster): Use[] {
  const usesOf = (fields: readonly Path[], place: Place, written: Path): Use[] =>
    fields.flatMap((field) => {
      const read = detail.readOf(field)
      const [from, to] = [read?.place.store === 'cluster' ? roster.at(read.place) : undefined, roster.at(place)]
      return from && to ? { xr, from, read: read!.path, to, written } : []
    })
  return detail.documents.flatMap((document) => {
    const { place } = document
    if (place?.store !== 'desired') return []
    // Only in the XR's status does it matter which field a value goes to.
    const parts =
      place.resource === undefined
        ? leavesOf(document.value.status ?? {}, ['status']).map(({ path }) => ({
            path,
            range: outputRangeOf(document, path),
          }))
        : [{ path: [], range: document }]
    return parts.flatMap(({ path, range }) =>
      detail.spansIn(range).flatMap(({ action }) => usesOf(action?.fields ?? [], place, path)),
    )
  })
}

function usesIn({ trace }: Run, roster: Roster): Use[] {
  const uses = new Map<string, Use>()
  for (const step of trace.steps) {
    if (step.kind !== 'patch' && step.kind !== 'template') continue
    const xr = roster.at(enclosing(step, 'reconcile')?.subject)!
    for (const use of step.kind === 'patch' ? patchUses(step, xr, roster) : templateUses(step, xr, roster)) {
      if (use.from === use.to || (use.from === xr && use.read[0] !== 'status')) continue
      uses.set(JSON.stringify([use.from.id, use.read, use.to.id, use.written]), use)
    }
  }
  return [...uses.values()]
}

function* statusEdges(run: Run, roster: Roster): Iterable<Edge> {
  const uses = usesIn(run, roster)
  const feeds = groupBy(
    uses.filter(({ xr, to }) => to === xr),
    ({ xr }) => xr,
  )
  for (const { xr, from, read, to, written } of uses) {
    const feeders = from === xr ? feeds.get(xr)?.filter((feed) => overlaps(feed.written, read)) : []
    const fields = [spellPath(to === xr ? written : read)]
    for (const source of feeders?.length ? feeders.map((feed) => feed.from) : [from]) {
      yield { kind: 'status', from: source.id, to: to.id, fields }
    }
  }
}

function* referenceEdges({ trace }: Run, roster: Roster): Iterable<Edge> {
  for (const { reads, subject, detail } of stepsOfKind(trace, 'reference')) {
    const to = roster.at(subject)!.id
    for (const from of reads.slice(1).flatMap(({ place }) => roster.at(place) ?? [])) {
      yield { kind: 'reference', from: from.id, to, fields: [spellPath(detail.field.slice(2))] }
    }
  }
}

function* sequenceEdges({ trace }: Run, roster: Roster): Iterable<Edge> {
  for (const step of stepsOfKind(trace, 'rule')) {
    if (step.detail.type !== 'hold') continue
    const xr = enclosing(step, 'reconcile')!.subject!.ref
    const [awaited, held] = [step.detail.unready, step.detail.held].map((names) =>
      names.map((name) => roster.at(inDesired(xr, name))!.id),
    )
    for (const from of awaited!) for (const to of held!) yield { kind: 'sequence', from, to, fields: [] }
  }
}

/** How the resources of a whole run depend on one another: one edge of each kind for a pair. */
export function edgesOf(run: Run): Edge[] {
  const roster = rosterOf(run)
  const owners = roster.members.flatMap(({ id, parent }): Edge[] =>
    parent ? [{ kind: 'owns', from: parent.id, to: id, fields: [] }] : [],
  )
  const all = [...owners, ...referenceEdges(run, roster), ...statusEdges(run, roster), ...sequenceEdges(run, roster)]
  const pairs = groupBy(
    all.filter(({ from, to }) => from !== to),
    ({ kind, from, to }) => JSON.stringify([kind, from, to]),
  )
  return [...pairs.values()].map((edges) => ({
    ...edges[0]!,
    fields: [...new Set(edges.flatMap(({ fields }) => fields))],
  }))
}
