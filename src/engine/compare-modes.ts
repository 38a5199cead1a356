import { nameForUnnamed } from '../compose/native/to-pipeline/input.ts'
import { CLAIM_NAME_LABEL, CLAIM_NAMESPACE_LABEL, COMPOSITE_LABEL, withMetadata } from '../compose/metadata.ts'
import type { Rendered } from '../compose/render/render-once.ts'
import { changes } from '../go/diff.ts'
import { mapAt, spellPath, stringAt, valueAt, withValueAt } from '../go/path.ts'
import { jsonEqual, own, type Value } from '../go/value.ts'
import { namespaceOf, RESOURCE_NAME, withAnnotation, type KubeObject } from '../kube/object.ts'
import { writeYaml } from '../kube/yaml/write.ts'
import { stepsOfKind, type Trace } from '../trace/step.ts'
import type { File } from '../workspace/workspace.ts'
import { traceRender } from './render.ts'
import type { Settings } from './settings.ts'

/** A field that the two modes leave different. Undefined means absent. */
interface Difference {
  /** The resource's name in the pipeline. Undefined for the XR. */
  readonly resource: string | undefined
  /** Empty for a resource that only one mode makes. */
  readonly path: string
  readonly native: Value | undefined
  readonly pipeline: Value | undefined
}

export interface Comparison {
  /** The Composition that the first XR uses, which is the only one that was run. */
  readonly composition: string
  /** Why a mode's reconcile fails. What was not made is then not compared. */
  readonly nativeError: string | undefined
  readonly pipelineError: string | undefined
  readonly differences: readonly Difference[]
}

const CROSSPLANES_OWN = [
  ['metadata', 'generateName'],
  ['metadata', 'ownerReferences'],
  ['metadata', 'annotations', RESOURCE_NAME],
  ...[COMPOSITE_LABEL, CLAIM_NAME_LABEL, CLAIM_NAMESPACE_LABEL].map((key) => ['metadata', 'labels', key]),
]

/** What the Composition decided, without what each version of Crossplane adds in its own way. */
function authored(object: KubeObject, isNamed: boolean): KubeObject {
  const added = [...CROSSPLANES_OWN, ['status'], ...(isNamed ? [] : [['metadata', 'name']])]
  const rest = added.reduce((left, path) => withValueAt(left, path, undefined), object)
  return ['labels', 'annotations'].reduce(
    (left, key) =>
      jsonEqual(mapAt(left, 'metadata', key), {}) ? withValueAt(left, ['metadata', key], undefined) : left,
    rest,
  )
}

/** The resources that the Composition names. The others get a name from Crossplane, which differs by version. */
function namedIn(trace: Trace): Set<string | undefined> {
  const writes = trace.writes.filter(
    ({ step, after }) => (step.kind === 'patch' || step.kind === 'base') && stringAt(after, 'metadata', 'name'),
  )
  return new Set(writes.map(({ place }) => place.resource))
}

interface Outcome {
  readonly result: Rendered
  readonly trace: Trace
}

async function renderFiles(files: readonly File[], settings: Settings): Promise<Outcome> {
  const { result, run, error } = await traceRender(files, settings)
  return { result: result ?? { composed: {}, results: [], error }, trace: run.trace }
}

/** Native mode's resources, by the names that the pipeline gives them. */
function nativeResources({ result, trace }: Outcome): Map<string, KubeObject> {
  const isUnnamed = stepsOfKind(trace, 'base').some(({ detail }) => !detail.spec.name)
  return new Map(
    Object.entries(result.composed).map(([key, object]) => [isUnnamed ? nameForUnnamed(Number(key)) : key, object]),
  )
}

function resourceDifferences(native: Outcome, pipeline: Outcome): Difference[] {
  const [before, named] = [nativeResources(native), namedIn(pipeline.trace)]
  return [...new Set([...before.keys(), ...Object.keys(pipeline.result.composed)])].flatMap((resource) => {
    const [old, next] = [before.get(resource), own(pipeline.result.composed, resource)].map(
      (object) => object && authored(object, named.has(resource)),
    )
    return changes(old, next).map((change) => ({
      resource,
      path: spellPath(change.path),
      native: change.before,
      pipeline: change.after,
    }))
  })
}

/** Compares the fields of the XR that native mode's patches wrote. */
function xrDifferences(native: Outcome, { result }: Outcome): Difference[] {
  const written = native.trace.writes.flatMap(({ place, paths }) => (place.resource === undefined ? (paths ?? []) : []))
  return [...new Map(written.map((path) => [spellPath(path), path]))].flatMap(([text, path]) => {
    const old = valueAt(native.result.composite, path)
    const next = valueAt(path[0] === 'status' ? result.composite : result.input, path)
    return jsonEqual(old, next) ? [] : [{ resource: undefined, path: text, native: old, pipeline: next }]
  })
}

/** Native mode patches the XR from what it has just applied. The function sees that one reconcile later. */
function asObserved(native: Outcome): File {
  const documents = [...nativeResources(native)].map(([name, object]) =>
    writeYaml(
      withMetadata(withAnnotation(object, RESOURCE_NAME, name), 'namespace', namespaceOf(native.result.input ?? {})),
    ),
  )
  return { name: 'composed by spec.resources', text: documents.join('---\n'), role: 'observed' }
}

/** Renders the converted files, and lists what differs from the native reconcile. */
export async function compareModes(
  native: Outcome,
  files: readonly File[],
  isObserved: boolean,
  settings: Settings,
): Promise<Omit<Comparison, 'composition'>> {
  const first = await renderFiles(files, settings)
  const isRun = native.result.error === undefined && first.result.error === undefined
  const later = isRun && !isObserved ? await renderFiles([...files, asObserved(native)], settings) : first
  const [nativeError, pipelineError] = [native.result.error, later.result.error]
  const madeResources = first.result.error === undefined && (isRun || Object.keys(native.result.composed).length > 0)
  const differences = [
    ...(madeResources ? resourceDifferences(native, first) : []),
    ...(isRun && pipelineError === undefined ? xrDifferences(native, later) : []),
  ]
  return { nativeError, pipelineError, differences }
}
