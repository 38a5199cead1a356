import type { KindFacts } from '../../catalog/kind.ts'
import { spellPath, startsWith, stringAt, valueAt, type Path } from '../../go/path.ts'
import { isMap, jsonEqual, type Value } from '../../go/value.ts'
import { EXTERNAL_NAME, typeOf } from '../../kube/object.ts'
import { factsOf } from '../../terraform/backing.ts'
import { toAttributePath, toFieldPath } from '../../terraform/paths.ts'
import { leavesOf } from '../../trace/output.ts'
import { inCluster, objectKey, type Place } from '../../trace/place.ts'
import { enclosing, type Step } from '../../trace/step.ts'
import { withArticle } from '../../trace/wording.ts'
import type { Run } from '../rule.ts'
import type { Moment } from '../timeline.ts'
import type { Link } from './link.ts'
import { locate, type Account, type Hop, type Tracer, type Written } from './tracer.ts'

// The way of a value through a provider: spec > config > cloud > state > status, and back into the spec.

const NAME_PATH = ['metadata', 'annotations', EXTERNAL_NAME]
const AT_PROVIDER = ['status', 'atProvider']

export function factsAt({ catalog, timeline }: Run, place: Place, moment: Moment): KindFacts | undefined {
  const object = place.store === 'desired' ? timeline.documentAt(place, moment) : undefined
  const { apiVersion, kind } = object === undefined ? place.ref : typeOf(object)
  return factsOf(catalog.loaded(apiVersion, kind))
}

/** The fields of a resource that may supply a Terraform argument, the one that wins first. */
export function fieldsFor(facts: KindFacts, attribute: Path): Path[] {
  const field = toFieldPath(facts.forProvider, attribute)
  const sections = field ? ['forProvider', 'initProvider'].map((section) => ['spec', section, ...field]) : []
  return attribute[0] === facts.externalName.argument ? [NAME_PATH, ...sections] : sections
}

/** The chain of a value in another of the resource's documents, where it may stand elsewhere in a set or be spelt otherwise. */
function counterpart(
  tracer: Tracer,
  place: Place,
  path: Path | undefined,
  value: Value,
  moment: Moment,
): Link | undefined {
  const document = tracer.run.timeline.documentAt(place, moment)
  return path && tracer.field(place, locate(document, path, value) ?? path, moment)
}

function copied(title: string, cause: Link | undefined, kind: Link['kind'] = 'copy'): Account | undefined {
  return cause && { kind, title, causes: [cause] }
}

/** How Upjet makes an argument from a resource, which may be stored or still desired. */
export function argumentOf(tracer: Tracer, resource: Place, attribute: Path, moment: Moment): Account | undefined {
  const facts = factsAt(tracer.run, resource, moment)
  for (const path of facts ? fieldsFor(facts, attribute) : []) {
    const cause = tracer.field(resource, path, moment)
    if (cause === undefined) continue
    const secret = String(path.at(-1)).endsWith('SecretRef')
    return copied(
      secret ? 'Read from the Secret that it names' : 'Converted by Upjet',
      cause,
      secret ? 'reference' : 'copy',
    )
  }
  const isName = facts?.nameInitializer && attribute[0] === facts.externalName.argument
  return isName
    ? copied('The name stands for the external name', tracer.field(resource, ['metadata', 'name'], moment))
    : undefined
}

const intoConfig: Hop = ({ write, path, value }, tracer) => {
  const account = argumentOf(tracer, inCluster(write.place.ref), path, write.index)
  if (account === undefined) {
    const name =
      typeof value === 'string' ? tracer.field(inCluster(write.place.ref), NAME_PATH, write.index) : undefined
    const isFromName = typeof name?.value === 'string' && typeof value === 'string' && value.includes(name.value)
    return { kind: 'controller', title: 'Set by the provider', causes: isFromName ? [name] : [] }
  }
  if (account.kind !== 'reference') return account
  const selector = account.causes![0]!.value
  const secret = write.step.reads.find(
    ({ place }) => place.ref.kind === 'Secret' && place.ref.name === stringAt(selector, 'name'),
  )
  const key = stringAt(selector, 'key')
  const data = secret && tracer.read(secret, write.index, key === undefined ? ['data'] : ['data', key])
  return { ...account, causes: [...account.causes!, ...(data ? [data] : [])] }
}

const INVENTED: Account = { kind: 'invented', title: 'Made up by Patchbay in place of the cloud' }

/** A parent and its standalone children share a collection, so one resource's write reaches another's object. */
function sharedFrom({ write, path, value }: Written, actor: Place, tracer: Tracer): Account {
  const config: Place = { store: 'config', ref: actor.ref }
  const matches = leavesOf(tracer.run.timeline.documentAt(config, write.index) ?? {}).filter((leaf) =>
    jsonEqual(leaf.value, value),
  )
  const name = path.findLast((segment) => typeof segment === 'string')
  const match =
    matches.find((leaf) => leaf.path.includes(name!)) ?? (typeof value === 'string' && value ? matches[0] : undefined)
  const title = `Changed in the cloud along with ${actor.ref.kind} ${actor.ref.name}`
  return copied(title, match && tracer.field(config, match.path, write.index)) ?? { kind: 'invented', title }
}

const intoCloud: Hop = (written, tracer) => {
  const { write, path, value } = written
  const { step, place, index } = write
  const config: Place = { store: 'config', ref: place.ref }
  if (step.kind === 'cloud-write' && step.subject && objectKey(step.subject.ref) !== objectKey(place.ref)) {
    return sharedFrom(written, step.subject, tracer)
  }
  const [read] = step.reads
  if (step.kind === 'seed' && read?.place.store === 'cloud' && jsonEqual(valueAt(read.document, path), value)) {
    return copied('Imported', tracer.read(read, step.start, path))
  }
  if (step.kind === 'seed' && read?.path[0] === 'status') {
    const facts = factsAt(tracer.run, place, index)
    const field = facts && toFieldPath(facts.atProvider, path)
    const cause = field && tracer.field(read.place, [...AT_PROVIDER, ...field], index)
    if (cause !== undefined) return copied('Taken to exist, as the pasted status shows it', cause)
  }
  // `tags_all` mirrors `tags`.
  const sent = counterpart(tracer, config, path[0] === 'tags_all' ? path.with(0, 'tags') : path, value, index)
  if (sent !== undefined && sent.value !== null && step.kind !== 'event') {
    const title = step.kind === 'seed' ? 'Taken to exist, as the spec describes it' : 'Sent to the cloud'
    return copied(jsonEqual(sent.value, value) ? title : `${title}, which keeps it in another form`, sent)
  }
  const fallback = factsAt(tracer.run, place, index)?.schema.attributes.get(String(path[0]))?.default
  if (jsonEqual(fallback, value)) return { kind: 'controller', title: 'The Terraform provider’s default' }
  const name = path[0] === 'id' ? tracer.field(inCluster(place.ref), NAME_PATH, index) : undefined
  return (name?.value === value ? copied('The external name is the ID', name) : undefined) ?? INVENTED
}

const intoState: Hop = ({ write, path, value }, tracer) => {
  const { step, place, index } = write
  const cloud = [...step.reads, ...step.writes].find((other) => other.place.store === 'cloud')?.place
  const observed = cloud && counterpart(tracer, cloud, path, value, index)
  if (observed !== undefined) return copied('Read from the cloud', observed)
  const resource = inCluster(place.ref)
  const facts = factsAt(tracer.run, place, index)
  const field = facts && toFieldPath(facts.atProvider, path)
  const isRebuilt = step.kind === 'connect'
  const status =
    isRebuilt && field ? counterpart(tracer, resource, [...AT_PROVIDER, ...field], value, index) : undefined
  const name = isRebuilt && path[0] === 'id' ? tracer.field(resource, NAME_PATH, index) : undefined
  return (
    copied('Made from the external name', name) ??
    copied('Rebuilt from the status', status) ??
    copied(
      'Taken from the arguments',
      counterpart(tracer, { store: 'config', ref: place.ref }, path, value, index),
    ) ?? {
      kind: 'controller',
      title: 'Terraform’s value for an attribute that is not set',
    }
  )
}

const fromReference: Hop = ({ write, path, value }, tracer) => {
  const references = enclosing(write.step, 'references')
  const step = references?.children.find(
    (child): child is Step<'reference'> =>
      child.kind === 'reference' && startsWith(path, child.detail.field.slice(0, -1)) && fills(child, path, tracer.run),
  )
  const [asked, ...targets] = step?.reads ?? []
  if (step === undefined || asked === undefined) return undefined
  const wanted = tracer.read(asked, step.start)
  const kind = step.detail.target.kind
  if (!startsWith(path, step.detail.field)) {
    const causes = targets.map((target) => tracer.read(target, step.start, ['metadata', 'name']))
    const own = causes.filter((cause) => cause.value === (isMap(value) ? value.name : value))
    return { kind: 'reference', title: `The ${kind} that the selector matched`, step, causes: [...own, wanted] }
  }
  const all = targets.map((target) => tracer.read(target, step.start))
  const own = all.filter((cause) => jsonEqual(cause.value, value))
  const title = `Resolved from ${withArticle(kind)} by ${spellPath(asked.path.slice(-1))}`
  return { kind: 'reference', title, step, causes: [...(own.length > 0 ? own : all), wanted] }
}

/** Whether a path is in the field that a step resolves, or in the reference that it writes beside it. */
function fills({ detail: { field }, subject, start }: Step<'reference'>, path: Path, run: Run): boolean {
  return startsWith(path, field) || isSameArgument(factsAt(run, subject!, start), field, path.slice(0, field.length))
}

/** Whether two fields of a spec supply one Terraform argument, as a field, its reference and its selector do. */
export function isSameArgument(facts: KindFacts | undefined, a: Path, b: Path): boolean {
  const [first, second] = [a, b].map(
    (path) => facts && path.length > 2 && toAttributePath(facts.forProvider, path.slice(2)),
  )
  return Boolean(first) && jsonEqual(first, second)
}

const fromState: Hop = ({ write, path, value }, tracer) => {
  const state: Place = { store: 'state', ref: write.place.ref }
  const facts = factsAt(tracer.run, write.place, write.index)
  if (facts === undefined || enclosing(write.step, 'reconcile')?.detail.controller !== 'managed') return undefined
  if (startsWith(path, AT_PROVIDER)) {
    const attribute = toAttributePath(facts.atProvider, path.slice(2))
    return copied('Observed by the provider', counterpart(tracer, state, attribute, value, write.index))
  }
  const step = enclosing(write.step, 'late-initialize')
  if (step === undefined) return undefined
  const named = leavesOf(step.reads[0]?.document ?? {}).filter((leaf) => leaf.value === value)
  const attribute = startsWith(path, NAME_PATH)
    ? ((named.find((leaf) => leaf.path[0] === 'id') ?? named[0])?.path ?? ['id'])
    : path[0] === 'spec'
      ? toAttributePath(facts.forProvider, path.slice(2))
      : undefined
  const cause = counterpart(tracer, state, attribute, value, write.index)
  const title = path[0] === 'spec' ? 'Late-initialized, as the spec left it unset' : 'Saved as the external name'
  return cause && { kind: 'late-init', title, step, causes: [cause] }
}

const fromInitializer: Hop = ({ write, path, value }, tracer) => {
  const step = enclosing(write.step, 'initialize')
  if (step === undefined) return undefined
  if (path[0] === 'data')
    return { kind: 'invented', title: 'Made up by Patchbay. A real provider generates this', step }
  const name = tracer.field(write.place, ['metadata', 'name'], write.index)
  return {
    kind: 'controller',
    title: 'Set by the provider’s initializer',
    step,
    causes: name?.value === value ? [name] : [],
  }
}

export const fromProvider: Hop = (written, tracer) => {
  const { store } = written.write.place
  if (store === 'config') return intoConfig(written, tracer)
  if (store === 'state') return intoState(written, tracer)
  if (store === 'cloud') return intoCloud(written, tracer)
  return fromReference(written, tracer) ?? fromState(written, tracer) ?? fromInitializer(written, tracer)
}
