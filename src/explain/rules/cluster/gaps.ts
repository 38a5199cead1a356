import { cached } from '../../../go/cached.ts'
import { spellPath, stringAt, valueAt, type Path } from '../../../go/path.ts'
import type { Value, ValueMap } from '../../../go/value.ts'
import { conditionOf } from '../../../kube/conditions.ts'
import { annotation, nameOf, RESOURCE_NAME, typeOf, type KubeObject } from '../../../kube/object.ts'
import { fixOf } from '../../../kube/yaml/edit.ts'
import { addToScenario, targetFor } from '../../../simulate/scenario/edit.ts'
import type { Diagnostic, Fix } from '../../../trace/diagnostic.ts'
import { groupOf, placeKey } from '../../../trace/place.ts'
import { enclosing, type Read, type Step } from '../../../trace/step.ts'
import { nearestName, withArticle } from '../../../trace/wording.ts'
import { sourceOf } from '../../origin.ts'
import type { Rule, Run } from '../../rule.ts'
import { lastRoundOf, phasesOf, readsAbsentStatus } from './last-round.ts'

// Where the simulation knows less than a cluster would, so that the user does not take our gap for their bug.

const LONGEST_MADE_UP_LIST = 10

/** What the last round of a run shows. */
class Ending {
  readonly run: Run
  readonly steps: readonly Step[]
  private readonly reconciles = new Map<string, Step<'reconcile'>>()
  /** The objects at the end, by their name in the Composition. */
  private readonly namesakes = new Map<string | undefined, KubeObject[]>()
  private readonly told = new Set<string>()

  constructor(run: Run) {
    this.run = run
    this.steps = lastRoundOf(phasesOf(run.trace).at(-1), run.trace)
    for (const step of this.steps)
      if (step.kind === 'reconcile' && step.subject) this.reconciles.set(placeKey(step.subject), step)
    for (const { place, after } of run.timeline.worldAt()) {
      if (place.store !== 'cluster' || after === undefined) continue
      cached(this.namesakes, annotation(after, RESOURCE_NAME), () => []).push(after)
    }
  }

  /** Whether a thing is being told for the first time. Many XRs of one Composition share its gaps. */
  isNews(topic: string): boolean {
    return !this.told.has(topic) && Boolean(this.told.add(topic))
  }

  reconcileOf(place: Read['place']): Step<'reconcile'> | undefined {
    return this.reconciles.get(placeKey(place))
  }

  statusFix(title: string, object: KubeObject, merge: Value): Fix | undefined {
    const target = targetFor(object, this.namesakes.get(annotation(object, RESOURCE_NAME)) ?? [])
    return fixOf(title, addToScenario(this.run.workspace, 'events', { status: { target, merge } }))
  }
}

function describe(object: KubeObject): string {
  return `${annotation(object, RESOURCE_NAME) ?? nameOf(object)} (${typeOf(object).kind})`
}

function holding([first, ...rest]: Path, value: Value): Value {
  if (first === undefined) return value
  const inner = holding(rest, value)
  return typeof first === 'string'
    ? { [first]: inner }
    : Array.from({ length: Math.min(first + 1, LONGEST_MADE_UP_LIST) }, () => inner)
}

/** A status field that the kind does not have is the user's slip, not our gap. */
function unknownField(
  { path }: Read,
  object: KubeObject,
  { catalog }: Run,
): Pick<Diagnostic, 'code' | 'severity' | 'message'> | undefined {
  const { apiVersion, kind } = typeOf(object)
  const isInside = path[1] === 'atProvider'
  const [found, name] = [catalog.loaded(apiVersion, kind), path[isInside ? 2 : 1]]
  if (found?.status !== 'known' || found.aliasOf !== undefined || typeof name !== 'string') return undefined
  const { atProvider } = found.facts
  if (isInside ? atProvider.has(name) : name === 'observedGeneration') return undefined
  const field = atProvider.has(name)
    ? name
    : (nearestName(name, atProvider.keys()) ?? (name.toLowerCase() === `${kind.toLowerCase()}id` ? 'id' : undefined))
  const nearest = isInside || field === undefined ? field : `status.atProvider.${field}`
  const message = `This reads ${spellPath(path)}, but ${withArticle(kind)} has no ${name} there, so it never gets a value.`
  return {
    code: 'status-field-unknown',
    severity: 'warning',
    message: nearest === undefined ? message : `${message} Write ${nearest}.`,
  }
}

function unfilledRead(step: Step, read: Read, ending: Ending): Diagnostic | undefined {
  const { place, path, document: object } = read
  if (object === undefined || !readsAbsentStatus(read)) return undefined
  const pass = ending.reconcileOf(place)
  const controller = pass?.detail.controller
  if (
    controller === 'composite' ||
    controller === 'claim' ||
    valueAt(ending.run.timeline.documentAt(place), path) !== undefined
  )
    return undefined
  const where = { source: step.source, step: step.id }
  const unknown = unknownField(read, object, ending.run)
  if (unknown !== undefined) return { ...where, ...unknown }
  if (controller === 'managed' && conditionOf(object, 'Synced')?.status === 'False') return undefined
  if (!ending.isNews(`${step.source?.start} ${spellPath(path)} ${describe(object)}`)) return undefined
  const why = pass === undefined ? 'No controller acts on it here' : 'Our model of it does not fill that field'
  return {
    ...where,
    code: 'status-not-modelled',
    severity: 'info',
    message: `This reads ${spellPath(path)} of ${describe(object)}. ${why}, though a real one may. Add a status event to give it a value.`,
    fix: ending.statusFix('Add a status event', object, holding(path.slice(1), 'example')),
  }
}

/** Kubernetes' own kinds and plain data have no Ready condition in a real cluster either. */
function mayBecomeReady(object: KubeObject): boolean {
  const { apiVersion, kind } = typeOf(object)
  const group = groupOf(apiVersion)
  return group.includes('.') && !group.endsWith('.k8s.io') && !/(Provider|Environment)Config$/.test(kind)
}

function unattended(step: Step<'apply'>, unready: ReadonlySet<string>, ending: Ending): Diagnostic | undefined {
  const { subject: place, detail } = step
  const object = place && ending.run.timeline.documentAt(place)
  if (place === undefined || object === undefined || ending.reconcileOf(place) !== undefined) return undefined
  if (
    !unready.has(`${enclosing(step, 'reconcile')?.id} ${detail.name}`) ||
    !mayBecomeReady(object) ||
    conditionOf(object, 'Ready')
  )
    return undefined
  if (!ending.isNews(describe(object))) return undefined
  const lastTransitionTime = stringAt(object, 'metadata', 'creationTimestamp') ?? ''
  const ready: ValueMap = { type: 'Ready', status: 'True', reason: 'Available', lastTransitionTime }
  return {
    code: 'no-controller',
    severity: 'info',
    message: `No controller acts on ${describe(object)} here, so it does not become Ready. If it is an XR, paste its Composition; otherwise add a status event.`,
    source: sourceOf(ending.run.timeline, place, ['kind']),
    step: step.id,
    fix: ending.statusFix('Add an event that makes it Ready', object, { conditions: [ready] }),
  }
}

function* modelGaps(run: Run): Iterable<Diagnostic> {
  const ending = new Ending(run)
  const unready = new Set(
    ending.steps.flatMap((step) =>
      step.kind === 'conditions'
        ? step.detail.resources.filter(({ ready }) => !ready).map(({ name }) => `${step.parent?.id} ${name}`)
        : [],
    ),
  )
  for (const step of ending.steps) {
    if (step.source === undefined && step.kind !== 'apply') continue
    const found =
      step.kind === 'apply'
        ? [unattended(step, unready, ending)]
        : step.reads.map((read) => unfilledRead(step, read, ending))
    yield* found.filter((finding) => finding !== undefined)
  }
}

export const rules: readonly Rule[] = [modelGaps]
