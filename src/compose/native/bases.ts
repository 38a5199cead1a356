import { GoError } from '../../go/error.ts'
import { sprintf } from '../../go/fmt/index.ts'
import { jsonKind } from '../../go/json-read.ts'
import { spellPath, withValueAt, type Path } from '../../go/path.ts'
import { isMap, own, withKey, type Value, type ValueMap } from '../../go/value.ts'
import { coerceMetadata, validateMetadata } from '../../kube/schema/metadata.ts'
import { invalid, problem } from '../../kube/schema/problem.ts'
import type { Problem } from '../../trace/kinds/cluster.ts'

// A base is an embedded resource, so the API server holds its type and metadata to the rules of any object.

/** A base that cannot be decoded at all. */
export class UndecodableBase extends GoError {
  readonly path: Path
  readonly value: Value

  constructor(path: Path, value: Value, message: string) {
    super(`Composition in version "v1" cannot be handled as a Composition: ${message}`)
    this.path = path
    this.value = value
  }
}

function checkMetadataTypes(metadata: Value, at: Path): asserts metadata is ValueMap {
  function refuse(path: Path, value: Value, target: string): never {
    const detail = `json: cannot unmarshal ${jsonKind(value)} into Go ${target}`
    const message = `${spellPath(at)}: Invalid value: ${sprintf('%#v', [metadata])}: ${detail}`
    throw new UndecodableBase([...at, ...path], value, message)
  }
  if (!isMap(metadata)) refuse([], metadata, 'value of type v1.ObjectMeta')
  for (const field of ['annotations', 'generateName', 'labels', 'name', 'namespace']) {
    const value = own(metadata, field) ?? null
    const [target, isStrings] = [`struct field ObjectMeta.${field} of type`, field.endsWith('s')]
    if (isStrings && value !== null && !isMap(value)) refuse([field], value, `${target} map[string]string`)
    const texts = isStrings && isMap(value) ? Object.entries(value) : [[undefined, value] as const]
    for (const [key, text] of texts) {
      if (text !== null && typeof text !== 'string')
        refuse(key === undefined ? [field] : [field, key], text, `${target} string`)
    }
  }
}

/** The base with its metadata as Go's `ObjectMeta` keeps it. Throws an `UndecodableBase`. */
export function decodeBase(base: ValueMap, at: Path): ValueMap {
  for (const key of ['apiVersion', 'kind']) {
    const value = own(base, key)
    if (value === undefined || typeof value === 'string') continue
    throw new UndecodableBase([...at, key], value, invalid([...at, key], value, 'must be a string').message)
  }
  const metadata = own(base, 'metadata')
  if (metadata === undefined) return base
  const given = metadata ?? {}
  checkMetadataTypes(given, [...at, 'metadata'])
  return withKey(base, 'metadata', coerceMetadata(given))
}

export function baseProblems(base: ValueMap, at: Path): Problem[] {
  const ofType = ['apiVersion', 'kind'].flatMap((key) => {
    const [value, path] = [own(base, key), [...at, key]]
    if (value === undefined) return [problem('required', path, 'Required value: must not be empty')]
    if (value === '') return [invalid(path, value, 'must not be empty')]
    const isMalformed = key === 'apiVersion' && typeof value === 'string' && value.split('/').length > 2
    return isMalformed ? [invalid(path, value, `unexpected GroupVersion string: ${value}`)] : []
  })
  const named = isMap(base.metadata) && base.metadata.name ? base : withValueAt(base, ['metadata', 'name'], 'any')
  const ofMetadata = validateMetadata(named, undefined, 'segment').map(({ type, path, message }) => ({
    type,
    path: [...at, ...path],
    message: `${spellPath(at)}.${message}`,
  }))
  return [...ofType, ...ofMetadata]
}
