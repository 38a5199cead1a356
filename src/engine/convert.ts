import { isNative } from '../compose/definition.ts'
import { caveatsOf } from '../compose/native/to-pipeline/caveats.ts'
import { toPipeline } from '../compose/native/to-pipeline/index.ts'
import { nameForUnnamed } from '../compose/native/to-pipeline/input.ts'
import { CLAIM_NAME_LABEL, CLAIM_NAMESPACE_LABEL, COMPOSITE_LABEL, withMetadata } from '../compose/metadata.ts'
import { choose } from '../compose/render/choose.ts'
import type { Rendered } from '../compose/render/render-once.ts'
import { changes } from '../go/diff.ts'
import { mapAt, spellPath, stringAt, valueAt, withValueAt } from '../go/path.ts'
import { jsonEqual, own, type Value } from '../go/value.ts'
import { nameOf, namespaceOf, RESOURCE_NAME, withAnnotation, type KubeObject } from '../kube/object.ts'
import { applyEdits } from '../kube/yaml/apply-edits.ts'
import { writeYaml } from '../kube/yaml/write.ts'
import type { TextEdit } from '../trace/diagnostic.ts'
import { stepsOfKind, type Trace } from '../trace/step.ts'
import { documentsOf, type File } from '../workspace/workspace.ts'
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

interface Comparison {
  /** The Composition that the first XR uses, which is the only one that was run. */
  readonly composition: string
  /** Why a mode's reconcile fails. What was not made is then not compared. */
  readonly nativeError: string | undefined
  readonly pipelineError: string | undefined
  readonly differences: readonly Difference[]
}

export interface Conversion {
  /** One for each native Composition. */
  readonly edits: readonly TextEdit[]
  /** Undefined when no XR uses a converted Composition. */
  readonly comparison: Comparison | undefined
  /** How the pipeline will differ on a cluster, in ways that one reconcile need not show. */
  readonly caveats: readonly string[]
  /** Why there are no edits. */
  readonly error: string | undefined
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

async function compare(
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

/** Turns each `spec.resources` Composition into a pipeline, then renders the first XR both ways and compares. */
export async function convert(files: readonly File[], settings: Settings): Promise<Conversion> {
  const { run, result, error } = await traceRender(files, settings)
  const { workspace, trace } = run
  const refuse = (reason: string | undefined): Conversion => ({
    edits: [],
    comparison: undefined,
    caveats: [],
    error: reason,
  })
  if (result === undefined) return refuse(error)
  const compositions = documentsOf(workspace, 'composition').filter((each) => isNative(each))
  if (compositions.length === 0) return refuse('No Composition here has spec.resources.')
  const edits: TextEdit[] = []
  for (const composition of compositions) {
    const edit = toPipeline(composition, workspace)
    if (edit === undefined) {
      return refuse(
        `The text of ${nameOf(composition.value)} cannot be edited in place. Write its spec.resources out, with no alias or merge key.`,
      )
    }
    edits.push(edit)
  }
  const used = choose(workspace)?.composition
  const isObserved = documentsOf(workspace, 'observed').length > 0
  const comparison =
    used !== undefined && isNative(used)
      ? {
          composition: nameOf(used.value),
          ...(await compare({ result, trace }, applyEdits(workspace.files, edits), isObserved, settings)),
        }
      : undefined
  return { edits, comparison, caveats: [...new Set(compositions.flatMap(caveatsOf))], error: undefined }
}
