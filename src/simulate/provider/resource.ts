import type { KindFacts } from '../../catalog/kind.ts'
import { externalNameFrom, withIdentifier } from '../../catalog/external-name.ts'
import { GoError, goMessage, unlessFailing, wrap } from '../../go/error.ts'
import { mapAt, stringAt, withValueAt, type Path } from '../../go/path.ts'
import { jsonEqual, withKey, type ValueMap } from '../../go/value.ts'
import { EXTERNAL_NAME, withAnnotation, type KubeObject } from '../../kube/object.ts'
import { lateInitialized } from '../../terraform/late-init.ts'
import { toAtProvider } from '../../terraform/observation.ts'
import { changedArguments, planResource, type Plan } from '../../terraform/plan/plan.ts'
import type { Recorder } from '../../trace/recorder.ts'
import { HalfMade, type Held } from '../cloud/cloud.ts'
import { readState } from '../cloud/read.ts'
import { isComputedOnly } from '../cloud/complete.ts'
import { Refusal } from '../cloud/refusal.ts'
import { externalNameOf, idFor } from './configure.ts'
import { missingArgument } from './missing.ts'
import type { Pass } from './pass.ts'
import { importIfUnowned } from './seeds.ts'

/** The cloud object that the provider's state points at. */
export function heldBy({ world, kind, memory }: Pick<Pass, 'world' | 'kind' | 'memory'>): Held | undefined {
  const id = stringAt(memory.state, 'id')
  return id === undefined ? undefined : world.cloud.find(kind.facts.schema.type, id, memory.state?.region)
}

/** Reads the cloud into the state. Undefined when the object is absent. */
export function refresh(pass: Pass, values: ValueMap): ValueMap | undefined {
  const { type } = pass.kind
  const fidelity = type.model === undefined ? 'generic' : 'modelled'
  const step = pass.step.begin('refresh', `Read ${type.schema.type}`, null, { fidelity })
  const held = heldBy(pass)
  if (held !== undefined) {
    importIfUnowned(pass, held, values, step)
    step.read(held.place, held.attributes)
  } else step.end('skipped', 'The cloud has no such object.')
  if (held === undefined) pass.memory.tainted = false
  pass.remember('state', held && readState(held), step)
  return pass.memory.state
}

export function plan(pass: Pass, values: ValueMap, ignored: readonly Path[], parent: Recorder = pass.step): Plan {
  const { config, state } = pass.memory
  const planned = pass.reuse('plan', [config, state, pass.object.spec], () =>
    planResource(pass.kind.facts.schema, settable(pass, values), state, ignored),
  )
  const step = parent.begin('plan', `Plan: ${planned.action}`, { plan: planned })
  step.read(pass.placeIn('config'), config)
  step.read(pass.placeIn('state'), state)
  return planned
}

/** Some external names put a stub in an attribute that only the cloud can set, which no plan takes for a change. */
function settable({ kind: { facts } }: Pass, values: ValueMap): ValueMap {
  const stubs = Object.keys(facts.externalName.fills ?? {}).filter((name) =>
    isComputedOnly(facts.schema.attributes.get(name)),
  )
  return stubs.reduce((rest, name) => withKey(rest, name, undefined), values)
}

/** Carries out a plan, and reads the result into the state. It throws the cloud's refusal. */
export function apply(pass: Pass, planned: Plan | undefined, step: Recorder<'cloud-write'>): void {
  const { action } = step.detail
  step.read(pass.placeIn('config'), pass.memory.config)
  try {
    let held = heldBy(pass)
    if (action === 'delete' || planned === undefined) {
      if (held !== undefined) pass.world.cloud.remove(held, step)
      held = undefined
    } else if (action === 'create') held = create(pass, planned.sent, step)
    else update(pass, held, planned, step)
    pass.remember('state', held && stateAfter(pass, held, planned), step)
  } catch (caught) {
    if (caught instanceof HalfMade && planned !== undefined) keepHalfMade(pass, caught.held, planned, step)
    const attribute = caught instanceof Refusal || caught instanceof HalfMade ? caught.attribute : undefined
    step.detail = { action, refusal: goMessage(caught), attribute }
    throw wrap(`${action.slice(0, -1)}ing ${pass.kind.facts.schema.type}`, caught)
  }
}

function keepHalfMade(pass: Pass, held: Held, planned: Plan, step: Recorder): void {
  const { client, type } = pass.kind
  pass.memory.tainted = client.taints !== undefined
  pass.remember('state', client.taints?.(type, held.id, planned) ?? readState(held), step)
}

function stateAfter({ kind }: Pass, held: Held, planned: Plan | undefined): ValueMap {
  const read = readState(held)
  return (planned && kind.client.recordsApplied?.(kind.type, read, planned)) ?? read
}

function update(pass: Pass, held: Held | undefined, planned: Plan, step: Recorder): void {
  if (held === undefined) throw new GoError('NotFound: the object no longer exists')
  pass.world.cloud.update(held, changedArguments(planned), step)
}

function create(pass: Pass, sent: ValueMap, step: Recorder): Held {
  const { facts, type } = pass.kind
  const { cloud } = pass.world
  const missing = missingArgument(facts, sent)
  if (missing !== undefined)
    throw new Refusal(missing.split(/\W/)[0]!, `MissingParameter: the request must contain ${missing}`)
  const given = externalNameOf(pass)
  const isChosen = given !== '' && (facts.nameInitializer || facts.externalName.argument !== undefined)
  if (isChosen) {
    return cloud.create({ type, id: idFor(pass, given, sent), alias: '', owner: pass.ref, attributes: sent }, step)
  }
  const name = cloud.issue(type, sent, pass.ref)
  const attributes = withIdentifier(facts.externalName, sent, name)
  const id = (type.model?.id === undefined && idFor(pass, name, attributes)) || name
  // After a restart the provider works the ID out again, from the external name that this one gave.
  const alias = idFor(pass, externalNameIn(facts, { ...attributes, id }), attributes)
  return cloud.create({ type, id, alias, owner: pass.ref, attributes }, step)
}

/** Shows a state in the pass's `status.atProvider`. */
export function setObservation(pass: Pass, state: ValueMap): void {
  const observation = pass.reuse('atProvider', [pass.kind, state], () => toAtProvider(pass.kind.facts, state))
  if (jsonEqual(mapAt(pass.object, 'status', 'atProvider'), observation)) return
  pass.object = withValueAt(pass.object, ['status', 'atProvider'], observation)
}

/** The external name that a state gives. An ID of ours that lacks the parts which the provider expects stands for it. */
function externalNameIn(facts: KindFacts, state: ValueMap): string {
  return unlessFailing(() => externalNameFrom(facts.externalName, state)) ?? stringAt(state, 'id') ?? ''
}

/** The resource with the external name that a state gives it, or undefined when it keeps the one it has. */
export function renamed(pass: Pass, resource: KubeObject, state: ValueMap): KubeObject | undefined {
  const current = externalNameOf(pass)
  if (current !== '' && pass.kind.switches.externalNameWrite === 'ifEmpty') return undefined
  const name = externalNameIn(pass.kind.facts, state)
  return name === current ? undefined : withAnnotation(resource, EXTERNAL_NAME, name)
}

/** The resource with its unset fields filled from a state, or undefined when its policy or the state fills none. */
export function filled(pass: Pass, state: ValueMap): KubeObject | undefined {
  if (!pass.policy.allows('LateInitialize')) return undefined
  const { resource, changed } = pass.reuse('late', [pass.kind, pass.object.spec, state], () =>
    lateInitialized(pass.kind.facts, pass.object, state),
  )
  return changed ? withKey(pass.object, 'spec', resource.spec) : undefined
}
