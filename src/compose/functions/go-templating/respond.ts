import { cached } from '../../../go/cached.ts'
import { withFloats } from '../../../go/numbers.ts'
import { mapAt, valueAt, withValueAt, type Path } from '../../../go/path.ts'
import { quote } from '../../../go/quote.ts'
import { own, type ValueMap } from '../../../go/value.ts'
import { annotation, typeOf, withAnnotation } from '../../../kube/object.ts'
import type { RenderedDocument } from '../../../trace/kinds/templates.ts'
import { leavesOf, outputRangeOf } from '../../../trace/output.ts'
import { inDesired, type ObjectRef, type Place } from '../../../trace/place.ts'
import type { Recorder } from '../../../trace/recorder.ts'
import type { SourceRange } from '../../../trace/source.ts'
import {
  RESERVED_CONDITIONS,
  type FunctionCondition,
  type Resource,
  type ResourceSelector,
  type RunFunctionRequest,
  type RunFunctionResponse,
} from '../../function.ts'
import { mergeMaps } from '../../patches/merge.ts'
import { EXTRA_RESOURCES_KEY } from '../context-keys.ts'
import { NAME_ANNOTATION, READY_ANNOTATION } from './annotations.ts'
import { asMap, FieldError, required } from './decode.ts'
import { ANNOTATIONS, refuseField } from './documents.ts'
import { answersJson } from './request.ts'
import { ANY_MAP, conditionsOf, connectionDetailsOf, META_API_VERSION, requirementsOf } from './special-kinds.ts'

const READINESS = { True: true, False: false, Unspecified: undefined }

/** Builds the response from the rendered documents, in order. Its methods throw a `Refusal`. */
export class Responder {
  /** The SDK reads the desired XR without its readiness, so that is lost. */
  private composite: Resource
  private readonly resources: Map<string, Resource>
  private context: ValueMap | undefined
  private readonly conditions: FunctionCondition[] = []
  private readonly wanted = new Map<string, ResourceSelector>()
  private readonly wantedAsExtra = new Map<string, ResourceSelector>()

  constructor(
    private readonly request: RunFunctionRequest,
    private readonly xr: ObjectRef,
    private readonly step: Recorder<'template'>,
  ) {
    const { composite, resources } = request.desired
    this.composite = { resource: composite?.resource ?? {}, connectionDetails: composite?.connectionDetails }
    this.resources = new Map(resources)
    this.context = request.context
  }

  add(document: RenderedDocument): void {
    const { apiVersion, kind } = typeOf(document.value)
    if (apiVersion === META_API_VERSION) return this.addSpecial(document, kind)
    const observed = typeOf(this.request.observed.composite?.resource ?? {})
    const ready = this.readiness(document)
    const name = annotation(document.value, NAME_ANNOTATION)
    if (name !== undefined) return this.addResource(document, name, ready)
    if (apiVersion === observed.apiVersion && kind === observed.kind) return this.addStatus(document, ready)
    this.refuse(document, ['kind'], `${quote(kind)} template is missing required ${quote(NAME_ANNOTATION)} annotation`)
  }

  response(): RunFunctionResponse {
    for (const answers of [this.request.extraResources, this.request.requiredResources]) {
      const json = answersJson(answers)
      if (json === undefined) continue
      this.context = {
        ...this.context,
        [EXTRA_RESOURCES_KEY]: { ...mapAt(this.requestContext(), EXTRA_RESOURCES_KEY), ...json },
      }
    }
    const requirements =
      this.wanted.size > 0 ? { resources: this.wanted, extraResources: this.wantedAsExtra } : undefined
    const { composite, resources, context, conditions } = this
    return { desired: { composite, resources }, context, conditions, requirements }
  }

  /** The real response shares the request's context unless that is empty, and only then do writes not build up. */
  private requestContext(): ValueMap {
    return Object.keys(this.request.context ?? {}).length === 0 ? {} : this.context!
  }

  private refuse(document: RenderedDocument, path: Path, problem: string, context?: string): never {
    return refuseField(this.step.detail, document, path, problem, context)
  }

  private decoded<T>(document: RenderedDocument, context: string, read: (value: ValueMap) => T): T {
    try {
      return read(document.value)
    } catch (error) {
      if (!(error instanceof FieldError)) throw error
      return this.refuse(document, error.path, error.message, context)
    }
  }

  private sourceAt(document: RenderedDocument, path: Path): SourceRange {
    return this.step.detail.sourceOf(outputRangeOf(document, path))
  }

  /** Records a write whose fields stand in the document below `prefix`. */
  private write(
    step: Recorder,
    document: RenderedDocument,
    place: Place,
    before: ValueMap | undefined,
    after: ValueMap,
    prefix: Path,
    paths?: Path[],
  ): void {
    document.place = place
    const origin = (path: Path): SourceRange | undefined => {
      const written = [...prefix, ...path]
      return valueAt(document.value, written) === undefined ? undefined : this.sourceAt(document, written)
    }
    step.write(place, before, after, { paths, origin })
  }

  private begin(document: RenderedDocument, title: string, subject?: Place): Recorder {
    const source = this.sourceAt(document, ['kind'])
    return this.step.begin('document', title, { kind: typeOf(document.value).kind }, { source, subject })
  }

  private readiness(document: RenderedDocument): { readonly ready: boolean | undefined } | undefined {
    const word = annotation(document.value, READY_ANNOTATION)
    if (word === undefined) return undefined
    if (Object.hasOwn(READINESS, word)) return { ready: own(READINESS, word) }
    const problem = `invalid ${quote(READY_ANNOTATION)} annotation value ${quote(word)}: must be True, False, or Unspecified`
    return this.refuse(document, [...ANNOTATIONS, READY_ANNOTATION], problem, 'invalid function input')
  }

  private addResource(document: RenderedDocument, name: string, readiness: Pick<Resource, 'ready'> | undefined): void {
    const subject = inDesired(this.xr, name)
    const source = this.sourceAt(document, [...ANNOTATIONS, NAME_ANNOTATION])
    const step = this.step.begin('resource', name, { name }, { source, subject })
    const resource = withoutOwnAnnotations(document.value)
    this.write(step, document, subject, this.resources.get(name)?.resource, resource, [])
    this.resources.set(name, { resource, ...readiness })
  }

  private addStatus(document: RenderedDocument, readiness: Pick<Resource, 'ready'> | undefined): void {
    const subject = inDesired(this.xr)
    const step = this.begin(document, 'The status of the XR', subject)
    this.composite = { ...this.composite, ...readiness }
    if (!Object.hasOwn(document.value, 'status')) return
    const { value } = this.decoded(document, 'cannot get templated composite status', (xr) =>
      asMap(required(xr, 'status'), ANY_MAP),
    )
    const before = this.composite.resource
    const resource = withValueAt(before, ['status'], mergeMaps(mapAt(before, 'status') ?? {}, withFloats(value)))
    const paths = leavesOf(value, ['status']).map(({ path }) => path)
    this.write(step, document, subject, before, resource, [], paths)
    this.composite = { ...this.composite, resource }
  }

  private addSpecial(document: RenderedDocument, kind: string): void {
    switch (kind) {
      case 'CompositeConnectionDetails': {
        this.begin(document, 'Connection details')
        const connectionDetails = { ...this.composite.connectionDetails, ...connectionDetailsOf(document.value) }
        this.composite = { ...this.composite, connectionDetails }
        return
      }
      case 'ClaimConditions':
        return this.addConditions(document)
      case 'Context':
        return this.addContext(document)
      case 'ExtraResources':
        return this.addRequirements(document)
      default: {
        const known = 'must be one of CompositeConnectionDetails, Context or ExtraResources'
        this.refuse(
          document,
          ['kind'],
          `invalid kind ${quote(kind)} for apiVersion ${quote(META_API_VERSION)} - ${known}`,
        )
      }
    }
  }

  private addConditions(document: RenderedDocument): void {
    this.begin(document, 'Conditions')
    for (const [index, condition] of this.decoded(
      document,
      'cannot get Conditions from input',
      conditionsOf,
    ).entries()) {
      if (RESERVED_CONDITIONS.includes(condition.type)) {
        const problem = `cannot set ClaimCondition type: ${condition.type} is a reserved Crossplane Condition`
        this.refuse(document, ['conditions', index, 'type'], problem)
      }
      this.conditions.push(condition)
    }
  }

  private addContext(document: RenderedDocument): void {
    const place: Place = { store: 'context', ref: this.xr }
    const step = this.begin(document, 'Context', place)
    const { value } = this.decoded(document, 'cannot get Contexts from input', (all) =>
      asMap(required(all, 'data'), ANY_MAP),
    )
    const after = { ...this.context, ...mergeMaps(this.requestContext(), withFloats(value)) }
    this.write(step, document, place, this.context, after, ['data'])
    this.context = after
  }

  private addRequirements(document: RenderedDocument): void {
    this.begin(document, 'Ask for resources')
    for (const { key, selector, namespaced } of this.decoded(
      document,
      'cannot get extra resources requirements',
      requirementsOf,
    )) {
      if (this.wantedAsExtra.has(key))
        this.refuse(document, ['requirements', key], `duplicate extra resource key ${quote(key)}`)
      this.wanted.set(key, selector)
      if (!namespaced) this.wantedAsExtra.set(key, selector)
    }
  }
}

const stripped = new WeakMap<ValueMap, ValueMap>()

/** The same object comes back for the same document, so that later steps can see that nothing changed. */
function withoutOwnAnnotations(object: ValueMap): ValueMap {
  return cached(stripped, object, () =>
    withFloats(withAnnotation(withAnnotation(object, READY_ANNOTATION, undefined), NAME_ANNOTATION, undefined)),
  )
}
