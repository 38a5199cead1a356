import { GoError } from '../../go/error.ts'
import { MAX_INT64, MIN_INT64 } from '../../go/numbers.ts'
import type { Path } from '../../go/path.ts'
import { isList, isMap, isNumeric, own, put, type Value, type ValueMap } from '../../go/value.ts'
import { objectOf, STRING, type Schema } from '../../kube/schema/schema.ts'
import { fieldRange, type SourceRange } from '../../trace/source.ts'
import type { Call, RunFunctionRequest } from '../function.ts'

// Decodes a function's input into its Go type as function-sdk-go does: names are case sensitive, an unknown one is an
// error, nothing is defaulted, and a null is the same as a field left out.

/** A Go type, and the TypeScript type that it decodes to. */
export interface Shape<T> {
  readonly goType: string
  /** What a null list item or map value becomes. */
  readonly zero: T
  /** The JSON that it takes, for the editor. */
  readonly schema: Schema
  decode(value: Exclude<Value, null>, path: Path): T
}

export type Decoded<S> = S extends Shape<infer T> ? T : never

type Fields = Readonly<Record<string, Shape<unknown>>>
type Struct<F extends Fields> = { readonly [Key in keyof F]?: Decoded<F[Key]> }

/** What a `Shape` throws for a value that does not fit it. */
export class Mismatch extends Error {
  readonly path: Path
  readonly known: readonly string[] | undefined

  constructor(message: string, path: Path, known?: readonly string[]) {
    super(message)
    this.path = path
    this.known = known
  }
}

/** Input that does not fit its type. The message is that of the SDK's `request.GetInput`. */
export class InputError extends GoError {
  /** The offending field, from the root of the input. */
  readonly path: Path
  readonly range: SourceRange
  /** For an unknown field, the names that its struct has. */
  readonly known: readonly string[] | undefined

  constructor(message: string, { path, known }: Mismatch, range: SourceRange) {
    super(message)
    this.path = path
    this.range = range
    this.known = known
  }
}

function jsonKind(value: Value): string {
  if (isList(value)) return 'array'
  return isNumeric(value) ? 'number' : typeof value
}

function refuse(value: Value, goType: string, path: Path, cause = ''): never {
  throw new Mismatch(`cannot unmarshal JSON ${jsonKind(value)} into Go value of type ${goType}${cause}`, path)
}

function item<T>(shape: Shape<T>, value: Value, path: Path): T {
  return value === null ? shape.zero : shape.decode(value, path)
}

/** A Struct reaches the decoder with its keys sorted, which settles the error that comes first. */
function sortedEntries(map: ValueMap): [string, Value][] {
  return Object.entries(map).sort(([a], [b]) => (a < b ? -1 : 1))
}

/** A string, or a named string type such as `v1beta1.PatchType`. */
export function text(goType = 'string'): Shape<string> {
  return {
    goType,
    zero: '',
    schema: STRING,
    decode: (value, path) => (typeof value === 'string' ? value : refuse(value, goType, path)),
  }
}

export const flag: Shape<boolean> = {
  goType: 'bool',
  zero: false,
  schema: { type: 'boolean' },
  decode: (value, path) => (typeof value === 'boolean' ? value : refuse(value, 'bool', path)),
}

/** A 64-bit integer: `int`, `int64`, `uint` or `uint64`. */
export function integer(goType = 'int64'): Shape<bigint> {
  const signed = !goType.startsWith('u')
  const [min, max] = signed ? [MIN_INT64, MAX_INT64] : [0n, MAX_INT64 * 2n + 1n]
  function decode(value: Value, path: Path): bigint {
    if (!isNumeric(value)) return refuse(value, goType, path)
    const digits = String(value)
    const wellFormed = (signed ? /^-?\d+$/ : /^\d+$/).test(digits)
    if (wellFormed && BigInt(digits) >= min && BigInt(digits) <= max) return BigInt(digits)
    const reason = wellFormed ? 'value out of range' : 'invalid syntax'
    return refuse(value, goType, path, `: cannot parse "${digits}" as ${signed ? '' : 'un'}signed integer: ${reason}`)
  }
  return { goType, zero: 0n, schema: { type: 'integer' }, decode }
}

/** Any JSON, kept as it is: `extv1.JSON` or `runtime.RawExtension`. */
export function rawJson(goType = 'v1.JSON'): Shape<Value> {
  return { goType, zero: null, schema: {}, decode: (value) => value }
}

export function listOf<T>(shape: Shape<T>, goType = `[]${shape.goType}`): Shape<readonly T[]> {
  return {
    goType,
    zero: [],
    schema: { type: 'array', items: shape.schema },
    decode: (value, path) =>
      isList(value) ? value.map((each, index) => item(shape, each, [...path, index])) : refuse(value, goType, path),
  }
}

/** Its keys are the user's: read them with `own`. */
export function mapOf<T>(shape: Shape<T>, goType = `map[string]${shape.goType}`): Shape<Readonly<Record<string, T>>> {
  return {
    goType,
    zero: {},
    schema: { type: 'object', additionalProperties: shape.schema },
    decode: (value, path) =>
      isMap(value)
        ? Object.fromEntries(sortedEntries(value).map(([key, each]) => [key, item(shape, each, [...path, key])]))
        : refuse(value, goType, path),
  }
}

/** Spread the fields of an embedded struct into `fields`. A field that is absent or null is undefined. */
export function struct<F extends Fields>(goType: string, fields: F): Shape<Struct<F>> {
  function decode(value: Value, path: Path): Struct<F> {
    if (!isMap(value)) return refuse(value, goType, path)
    const decoded: Record<string, unknown> = {}
    for (const [key, each] of sortedEntries(value)) {
      const shape = own<Shape<unknown>>(fields, key)
      if (shape === undefined) {
        const message = `cannot unmarshal Go value of type ${goType}: unknown name ${JSON.stringify(key)}`
        throw new Mismatch(message, [...path, key], Object.keys(fields))
      }
      if (each !== null) put(decoded, key, shape.decode(each, [...path, key]))
    }
    return decoded as Struct<F>
  }
  const schema = objectOf(Object.fromEntries(Object.entries(fields).map(([key, shape]) => [key, shape.schema])))
  return { goType, zero: {}, schema, decode }
}

/** The fields that every input has. Spread them into the root struct. */
export const OBJECT_FIELDS = {
  apiVersion: text(),
  kind: text(),
  metadata: struct('v1.ObjectMeta', {
    name: text(),
    generateName: text(),
    namespace: text(),
    selfLink: text(),
    uid: text('types.UID'),
    resourceVersion: text(),
    generation: integer(),
    creationTimestamp: rawJson(),
    deletionTimestamp: rawJson(),
    deletionGracePeriodSeconds: integer(),
    labels: mapOf(text()),
    annotations: mapOf(text()),
    ownerReferences: listOf(rawJson('v1.OwnerReference')),
    finalizers: listOf(text()),
    managedFields: listOf(rawJson('v1.ManagedFieldsEntry')),
  }),
}

const decodedInputs = new WeakMap<ValueMap, { readonly shape: Shape<unknown>; readonly input: unknown }>()

/**
 * The step's input, or the zero value when it has none. The same object comes back in every round, so it can key a
 * cache. Throws an `InputError`, after recording it as a failed `input` step at the offending field.
 */
export function decodeInput<T>(shape: Shape<T>, { input }: RunFunctionRequest, call: Call): T {
  if (input === undefined) return shape.zero
  const cached = decodedInputs.get(input)
  if (cached?.shape === shape) return cached.input as T
  try {
    const decoded = shape.decode(input, [])
    decodedInputs.set(input, { shape, input: decoded })
    return decoded
  } catch (error) {
    if (!(error instanceof Mismatch)) throw error
    const { path, known } = error
    const node = call.source.at(...path)
    const source = fieldRange(node)
    const message =
      `cannot get function input *${shape.goType} from *v1.RunFunctionRequest: ` +
      `cannot unmarshal JSON from *structpb.Struct into *${shape.goType}: json: ${error.message}`
    call.step.begin('input', 'Read the input', { path, node, known }, { source }).end('failed', error.message)
    throw new InputError(message, error, source)
  }
}
