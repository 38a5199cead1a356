import { readBase64 } from '../../go/base64.ts'
import { cached } from '../../go/cached.ts'
import { mapAt, stringAt, valueAt, type Path } from '../../go/path.ts'
import { withKey } from '../../go/value.ts'
import { checkApplied, joinApplyProblems } from '../../kube/apply/check.ts'
import { applySchemaOf } from '../../kube/apply/shape.ts'
import { nameOf, typeOf, type KubeObject } from '../../kube/object.ts'
import { applyDefaults, defaultOrigin, type Defaulted } from '../../kube/schema/defaults.ts'
import { jsonTypeOf } from '../../kube/schema/keywords.ts'
import { coerceMetadata, validateMetadata } from '../../kube/schema/metadata.ts'
import { joinProblems } from '../../kube/schema/problem.ts'
import { prune } from '../../kube/schema/prune.ts'
import { loadValidator, type Validator } from '../../kube/schema/validator.ts'
import { ApiError, type ApiReason } from '../../kube/store.ts'
import type { AdmissionDetail, Problem } from '../../trace/kinds/cluster.ts'
import { groupOf, typeKey, versionOf, type ObjectRef } from '../../trace/place.ts'
import type { Recorder } from '../../trace/recorder.ts'
import type { SourceRange } from '../../trace/source.ts'
import type { Kind } from './kind.ts'

const validators = new WeakMap<Kind, Promise<Validator>>()
const METADATA_ONLY = applySchemaOf(undefined)
const TITLES = { prune: 'Prune unknown fields', default: 'Apply defaults', validate: 'Validate' }

interface Stage extends AdmissionDetail {
  readonly refusal?: string | undefined
}

/** A value of the wrong type, in the words of Go's JSON decoder. */
function unmarshalProblem(object: KubeObject, wrong: Problem): Problem {
  const found = jsonTypeOf(valueAt(object, wrong.path) ?? null)
    .replace('integer', 'number')
    .replace('boolean', 'bool')
  const field = wrong.path[0] === 'metadata' ? `ObjectMeta.${wrong.path[1]}` : `${typeOf(object).kind}.${wrong.path[0]}`
  return { ...wrong, message: `json: cannot unmarshal ${found} into Go struct field ${field} of type string` }
}

/** One request's way through the API server's checks. It keeps what they did until the request is recorded. */
export class Admission {
  private readonly kind: Kind
  private readonly tolerates: (problem: Problem) => boolean
  private readonly payer: Recorder
  private readonly stages: Stage[] = []
  private defaulted: readonly Defaulted[] = []
  /** Server-side apply validates first, and prunes only when it stores. */
  private unpruned: KubeObject | undefined

  /** An object whose problems are all tolerated is stored as it is. `payer` is the step that sent the request. */
  constructor(kind: Kind, payer: Recorder, tolerates: (problem: Problem) => boolean) {
    this.payer = payer
    this.kind = kind
    this.tolerates = tolerates
  }

  /** Whether there is something to tell even if the request changes nothing. */
  get noteworthy(): boolean {
    return this.stages.some(({ stage }) => stage !== 'default')
  }

  /** Server-side apply reads the applied object by its schema before anything else. */
  checkApplied(object: KubeObject, ref: ObjectRef): void {
    const problems = checkApplied(object, this.kind.applySchema)
    const type = `${groupOf(ref.apiVersion)}/${versionOf(ref.apiVersion)}, Kind=${ref.kind}`
    const id = `${stringAt(object, 'metadata', 'namespace') ?? ''}/${ref.name}; ${type}`
    if (problems.length > 0) {
      const message = `failed to create typed patch object (${id}): ${joinApplyProblems(problems)}`
      return this.refuse('Internal', message, object, problems)
    }
    const garbled = this.garbledBytes(object)
    if (garbled === undefined) return
    const failure = `unable to convert unstructured object to ${type}: error decoding from json: ${garbled.message}`
    this.refuse('Internal', `failed to convert new object (${id}) to proper version: ${failure}`, object, [garbled])
  }

  /** Any other request is decoded into Go's types, which for a custom resource means its metadata alone. */
  checkDecodable(object: KubeObject, old: KubeObject | undefined): void {
    if (object.metadata === old?.metadata && this.kind.convert === undefined) return
    const problems = checkApplied(object, this.kind.convert ? this.kind.applySchema : METADATA_ONLY)
    const mistyped = problems.find(({ type }) => type === 'type')
    const wrong = mistyped === undefined ? this.garbledBytes(object) : unmarshalProblem(object, mistyped)
    if (wrong === undefined) return
    const { apiVersion, kind } = typeOf(object)
    const message = `${kind} in version "${versionOf(apiVersion)}" cannot be handled as a ${kind}: ${wrong.message}`
    this.refuse('BadRequest', message, object, [wrong])
  }

  /** Prunes and defaults. Server-side apply leaves nulls for validation to find. */
  normalize(object: KubeObject, old: KubeObject | undefined, dropNulls: boolean): KubeObject {
    const { schema, convert } = this.kind
    let value =
      object.metadata === old?.metadata
        ? object
        : withKey(object, 'metadata', coerceMetadata(mapAt(object, 'metadata') ?? {}))
    if (schema === undefined) return value
    const pruned = prune(convert?.(value) ?? value, schema, dropNulls)
    if (pruned.unknown.length > 0) this.note('prune', value, pruned.unknown)
    if (!dropNulls && convert === undefined && pruned.value !== value)
      this.unpruned = this.payer.metering(() => applyDefaults(value, schema)).value
    ;({ value, defaulted: this.defaulted } = this.payer.metering(() => applyDefaults(pruned.value, schema)))
    if (this.defaulted.length > 0)
      this.note(
        'default',
        value,
        this.defaulted.map(({ path }) => path),
      )
    return value
  }

  async validate(object: KubeObject, old: KubeObject | undefined, toStatus: boolean): Promise<void> {
    const { schema, names, definedBy, check } = this.kind
    let problems = object.metadata === old?.metadata ? [] : validateMetadata(object, old, names)
    if (definedBy !== undefined && schema !== undefined) {
      const validator = cached(validators, this.kind, () => loadValidator(schema))
      const [validate, earlier] = [await validator, problems]
      problems = this.payer.metering(() => validate(this.unpruned ?? object, old, earlier, toStatus))
    } else problems.push(...(check?.(object, old) ?? []))
    if (problems.length === 0) return
    const kind = typeKey(typeOf(object)).replace(/\.$/, '')
    this.refuse('Invalid', `${kind} "${nameOf(object)}" is invalid: ${joinProblems(problems)}`, object, problems)
  }

  /** The line of the XRD or CRD that gave a field its default. */
  origin(path: Path): SourceRange | undefined {
    return this.kind.source && defaultOrigin(this.defaulted, this.kind.source)(path)
  }

  record(request: Recorder): void {
    for (const { refusal, ...detail } of this.stages) {
      const [first] = detail.stage === 'default' ? detail.paths : []
      const step = request.begin('admission', TITLES[detail.stage], detail, { source: first && this.origin(first) })
      if (refusal !== undefined) step.end(detail.problems.every(this.tolerates) ? 'skipped' : 'failed', refusal)
    }
  }

  /** The first value that must be base64 and is not. */
  private garbledBytes(object: KubeObject): Problem | undefined {
    const { bytesField } = this.kind
    if (bytesField === undefined) return undefined
    for (const [key, value] of Object.entries(mapAt(object, bytesField) ?? {})) {
      const at = typeof value === 'string' ? readBase64(value).illegalAt : undefined
      if (at !== undefined)
        return { type: 'invalid', path: [bytesField, key], message: `illegal base64 data at input byte ${at}` }
    }
    return undefined
  }

  private note(
    stage: Stage['stage'],
    object: KubeObject,
    paths: readonly Path[],
    problems: Problem[] = [],
    refusal?: string,
  ): void {
    const { schema, source: node, definedBy } = this.kind
    this.stages.push({ stage, object, paths, problems, schema, node, definedBy, refusal })
  }

  private refuse(reason: ApiReason, message: string, object: KubeObject, problems: Problem[]): void {
    this.note('validate', object, [], problems, message)
    if (!problems.every(this.tolerates)) throw new ApiError(reason, message)
  }
}
