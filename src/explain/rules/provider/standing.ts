import type { KindFacts } from '../../../catalog/kind.ts'
import { cached } from '../../../go/cached.ts'
import { spellPath, stringAt, type Path } from '../../../go/path.ts'
import type { ValueMap } from '../../../go/value.ts'
import { annotation, controllerOf, refOf, RESOURCE_NAME, type KubeObject } from '../../../kube/object.ts'
import { policyOf, type Policy } from '../../../simulate/provider/policies.ts'
import { toFieldPath } from '../../../terraform/paths.ts'
import { inCluster, objectKey, type ObjectRef } from '../../../trace/place.ts'
import type { SourceNode, SourceRange } from '../../../trace/source.ts'
import { enclosing, lastBelow, stepsOfKind, type Step, type Write } from '../../../trace/step.ts'
import { sourceOf, writerOf } from '../../origin.ts'
import type { Run } from '../../rule.ts'
import type { Moment } from '../../timeline.ts'

export const FOR_PROVIDER: Path = ['spec', 'forProvider']

/** A managed resource as it stands when a phase has come to its verdict. */
export interface Standing {
  readonly run: Run
  readonly phase: Step<'phase'>
  readonly end: Moment
  readonly ref: ObjectRef
  /** Such as "Subnet lab-a", or "Subnet lab-7f3a (public)" for a composed one. */
  readonly name: string
  readonly object: KubeObject
  readonly facts: KindFacts
  readonly policy: Policy
  readonly state: ValueMap | undefined
  /** Its last reconcile, and the end of the operation that this started. */
  readonly pass: Step
  readonly operation: Step | undefined
}

const standings = new WeakMap<Run, Standing[]>()

/** The last phase comes first, so that a finding is told as it stands in the end. */
export function standingsOf(run: Run): Standing[] {
  return cached(standings, run, () => concludedPhases(run).flatMap((phase) => standingsIn(run, phase)))
}

/** The phases that no event cut short, from the last to the first. */
export function concludedPhases({ trace }: Run): Step<'phase'>[] {
  return stepsOfKind(trace, 'phase')
    .filter(({ detail }) => detail.interrupted !== true)
    .reverse()
}

function standingsIn(run: Run, phase: Step<'phase'>): Standing[] {
  const { timeline, catalog } = run
  const end = timeline.after(phase)
  const steps = phase.children.findLast(({ kind }) => kind === 'round')?.children ?? []
  const operations = new Map(steps.filter(({ kind }) => kind === 'operation').map((step) => [subjectKey(step), step]))
  return steps.flatMap((pass) => {
    const ref = pass.subject?.ref
    if (pass.kind !== 'reconcile' || pass.detail.summary === undefined || ref === undefined) return []
    const object = timeline.documentAt(inCluster(ref), end)
    const found = catalog.loaded(ref.apiVersion, ref.kind)
    if (object === undefined || found === undefined || !('facts' in found)) return []
    const { facts } = found
    const state = timeline.documentAt({ store: 'state', ref }, end)
    const [policy, operation] = [policyOf(object, facts.namespaced), operations.get(subjectKey(pass))]
    return { run, phase, end, ref, name: nameIn(run, ref), object, facts, policy, state, pass, operation }
  })
}

export function subjectKey({ subject }: Step): string {
  return subject === undefined ? '' : objectKey(subject.ref)
}

/** A composed resource's name is often made up, so the one that its Composition knows it by follows. */
export function nameIn({ timeline }: Run, ref: ObjectRef): string {
  const write = timeline.lastWrite(inCluster(ref))
  const object = write?.after ?? write?.before
  const resource = object && annotation(object, RESOURCE_NAME)
  return `${ref.kind} ${ref.name}${resource && resource !== ref.name ? ` (${resource})` : ''}`
}

/** The field of the resource for a Terraform path. Undefined when the spec has none. */
export function specPathOf({ facts }: Pick<Standing, 'facts'>, terraformPath: Path): Path | undefined {
  const path = toFieldPath(facts.forProvider, terraformPath)
  return path === undefined || path.length === 0 ? undefined : [...FOR_PROVIDER, ...path]
}

/** A field as users speak of it, without `spec.forProvider`. */
export function fieldName(path: Path): string {
  return spellPath(path[1] === FOR_PROVIDER[1] && path.length > 2 ? path.slice(2) : path)
}

export function sourceAt({ run, ref, end }: Standing, path: Path = ['kind'], moment = end): SourceRange | undefined {
  return sourceOf(run.timeline, inCluster(ref), path, moment)
}

export function writerAt({ run, ref, end }: Standing, path: Path, moment = end): Write | undefined {
  return writerOf(run.timeline, inCluster(ref), path, moment)
}

export function isLateInitialized(write: Write | undefined): boolean {
  return enclosing(write?.step, 'late-initialize') !== undefined
}

/** The resource's own text, when it was pasted and not composed. */
export function pastedNode({ run, ref }: Standing): SourceNode | undefined {
  return run.workspace.documents.find(({ value }) => objectKey(refOf(value)) === objectKey(ref))?.source
}

/** Whether a step of a Composition is about this resource. */
export function composes({ subject }: Step, { object }: Standing): boolean {
  return (
    subject?.ref.name === stringAt(controllerOf(object), 'name') &&
    subject?.resource === annotation(object, RESOURCE_NAME)
  )
}

/** The resource's text as plain YAML: the pasted object, or its base. */
export function writtenNode(standing: Standing): SourceNode | undefined {
  const base = stepsOfKind(standing.run.trace, 'base').findLast((step) => composes(step, standing))
  return base?.detail.node.at('base') ?? pastedNode(standing)
}

/** The cloud object that the resource's state was last read from. */
export function cloudOf({ pass }: Standing): ValueMap | undefined {
  return lastBelow(pass, 'refresh')?.reads.find(({ place }) => place.store === 'cloud')?.document
}
