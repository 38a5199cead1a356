import { ENVIRONMENT_KEY } from '../../compose/functions/context-keys.ts'
import { startsWith, stringAt, valueAt, type Path } from '../../go/path.ts'
import { jsonEqual } from '../../go/value.ts'
import { EXTERNAL_NAME, nameOf, refOf, typeOf } from '../../kube/object.ts'
import { inCluster, isSamePlace } from '../../trace/place.ts'
import { contains, type SourceRange } from '../../trace/source.ts'
import { enclosing, type Step } from '../../trace/step.ts'
import type { Run } from '../rule.ts'
import { locate, type Account, type Hop, type Written } from './tracer.ts'

// Values that the user wrote, that go from one Kubernetes object to another, or that Crossplane sets.

function textAccount({ workspace }: Run, step: Step, source: SourceRange): Account {
  if (step.kind === 'base') return { kind: 'text', title: 'Written in the base', source }
  const document = workspace.documents.find((candidate) => contains(candidate.source.range, source))
  if (document === undefined || document.role === 'context') return { kind: 'text', title: 'Written here', source }
  switch (document.role) {
    case 'xrd':
    case 'crd':
      return { kind: 'default', title: `The ${document.role.toUpperCase()}’s default`, source }
    case 'scenario':
      return { kind: 'text', title: 'Written in the Scenario', source }
    case 'supplied':
      return { kind: 'text', title: 'Taken from the output that was supplied', source }
    default:
      return { kind: 'text', title: `Written in ${typeOf(document.value).kind} ${nameOf(document.value)}`, source }
  }
}

/** The API server stores a Secret's `stringData` under `data`. */
function spellings(path: Path): Path[] {
  return path[0] === 'data' ? [path, path.with(0, 'stringData')] : [path]
}

export const fromText: Hop = ({ write, path }, { run }) => {
  const { step } = write
  // A resource that exists keeps its name, whatever its base says.
  const isKept = step.kind === 'base' && step.reads.length > 0 && startsWith(path, ['metadata', 'name'])
  const source = isKept
    ? undefined
    : spellings(path)
        .map((each) => write.origin?.(each))
        .find(Boolean)
  return source && textAccount(run, step, source)
}

const SERVER_FIELDS = new Set<unknown>([
  'uid',
  'creationTimestamp',
  'generation',
  'resourceVersion',
  'deletionTimestamp',
])

export const fromServer: Hop = ({ write, path }) => {
  if (write.place.store === 'cluster' && path[0] === 'metadata' && SERVER_FIELDS.has(path[1])) {
    return { kind: 'controller', title: 'Set by the API server' }
  }
  const step = write.step.children.find(
    (child) =>
      child.kind === 'admission' &&
      child.detail.stage === 'default' &&
      child.detail.paths.some((each) => startsWith(path, each)),
  )
  return step && { kind: 'controller', title: 'The API server’s default for this kind', step }
}

const COPIES: Readonly<Partial<Record<Step['kind'], string>>> = {
  apply: 'Applied by Crossplane',
  'apply-status': 'Saved in the XR’s status',
  'write-back': 'Copied by Crossplane',
  conditions: 'Saved in the XR’s status',
  sync: 'Copied between the claim and its XR',
}

/** A step that sends a whole document somewhere has read it. */
export const fromCopy: Hop = ({ write, path, value }, tracer) => {
  const step = write.step.kind === 'request' ? write.step.parent! : write.step
  const title = COPIES[step.kind]
  if (title === undefined || (step.kind === 'conditions' && path[1] === 'conditions')) return undefined
  for (const { place, document, path: asked } of step.reads) {
    if (asked.length > 0 || isSamePlace(place, write.place)) continue
    const converted =
      step.kind === 'apply' ? spellings(path).find((each) => valueAt(document, each) !== undefined) : undefined
    const from = locate(document, path, value) ?? converted
    const cause = from && tracer.field(place, from, write.index, valueAt(document, from))
    if (cause !== undefined) return { kind: 'copy', title, step, causes: [cause] }
  }
  // Native mode merges what it has rendered with the live object.
  const live = write.step.kind === 'apply' ? write.step.subject : undefined
  const kept = live && locate(tracer.run.timeline.documentAt(live, write.index), path, value)
  const [from, at] = kept ? [live, kept] : [write.place, live && locate(write.before, path, value)]
  const cause = at && tracer.field(from, at, write.index)
  return cause && { kind: 'copy', title: 'Merged with the live object by a patch’s policy', causes: [cause] }
}

/** The environment comes from the context, and that from the objects that a function asked for. */
export const fromContext: Hop = ({ write, path, value }, tracer) => {
  const { place, step, index } = write
  if (place.store === 'environment') {
    const cause = tracer.field({ ...place, store: 'context' }, [ENVIRONMENT_KEY, ...path], index, value)
    return cause && { kind: 'copy', title: 'Loaded from the context', causes: [cause] }
  }
  const call = place.store === 'context' ? enclosing(step, 'function') : undefined
  if (call === undefined) return undefined
  const title = `Put in the context by the step ${call.detail.step}`
  if (path[0] === ENVIRONMENT_KEY && call.detail.matched?.name === 'function-patch-and-transform') {
    const cause = tracer.field({ ...place, store: 'environment' }, path.slice(1), index, value)
    if (cause !== undefined) return { kind: 'copy', title, causes: [cause] }
  }
  const answers = [
    ...call.detail.request.requiredResources.values(),
    ...call.detail.request.extraResources.values(),
  ].flat()
  const tails = path.map((_, start) => path.slice(start)).flatMap((tail) => [['data', ...tail], tail])
  for (const tail of tails) {
    const object = answers.findLast((each) => jsonEqual(valueAt(each, tail), value))
    const cause = object && tracer.field(inCluster(refOf(object)), tail, index, value)
    if (cause !== undefined) return { kind: 'copy', title, causes: [cause] }
  }
  return { kind: 'controller', title }
}

/** Crossplane names, labels and places a composed resource after its XR. */
const fromOwner: Hop = ({ write, path, value }, tracer) => {
  if (write.place.store !== 'desired' || path[0] !== 'metadata') return undefined
  const xr = inCluster(write.place.ref)
  const isGenerated = path[1] === 'name' || path[1] === 'generateName'
  const name = tracer.field(xr, ['metadata', 'name'], write.index)
  const cause = isGenerated || name?.value === value ? name : tracer.field(xr, path, write.index, value)
  const title = isGenerated ? 'Named by Crossplane after its XR' : 'Set by Crossplane on what it composes'
  return { kind: 'controller', title, causes: cause ? [cause] : [] }
}

/** What a model of a controller reports. provider-kubernetes gives back the manifest that it was sent. */
const fromModel: Hop = ({ write, path, value }, tracer) => {
  const { step, place, index } = write
  if (step.kind !== 'request' || step.detail.manager !== 'controller') return undefined
  const name = path[2] === EXTERNAL_NAME ? tracer.field(place, ['metadata', 'name'], index, value) : undefined
  if (name !== undefined)
    return { kind: 'controller', title: 'The provider uses the name as the external name', causes: [name] }
  if (path[1] === 'finalizers') return undefined
  const sent = startsWith(path, ['status', 'atProvider']) ? ['spec', 'forProvider', ...path.slice(2)] : undefined
  const cause = sent && tracer.field(place, sent, index, value)
  if (cause !== undefined) return { kind: 'copy', title: 'Observed by the provider', causes: [cause] }
  return { kind: 'invented', title: 'Made up by Patchbay in place of its controller' }
}

export const fromController: Hop = (written, tracer) =>
  fromOwner(written, tracer) ?? fromModel(written, tracer) ?? byReconciler(written)

const ACTORS = { claim: 'Crossplane', composite: 'Crossplane', managed: 'the provider', other: 'the cluster' }

/** The fields of a spec that Crossplane keeps for itself. */
const MACHINERY =
  /^(crossplane|claimRef|resourceRefs?|composition\w+|writeConnectionSecretToRef|publishConnectionDetailsTo)$/

function byReconciler({ write, path }: Written): Account | undefined {
  const { step, after } = write
  const controller = enclosing(step, 'reconcile')?.detail.controller
  if (enclosing(step, 'event') && path[1] === 'namespace')
    return { kind: 'controller', title: 'kubectl’s default namespace' }
  const actor = ACTORS[controller ?? (enclosing(step, 'operation') ? 'managed' : 'composite')]
  if (stringAt(after, 'kind') === 'Secret' && !enclosing(step, 'apply')) {
    return { kind: 'controller', title: `Published by ${actor} with the connection details` }
  }
  const isOwn =
    path[0] === 'spec'
      ? MACHINERY.test(String(path[1]))
      : ['metadata', 'status', 'apiVersion', 'kind'].includes(String(path[0]))
  return isOwn ? { kind: 'controller', title: `Set by ${actor}` } : undefined
}
