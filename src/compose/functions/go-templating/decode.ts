import { GoError } from '../../../go/error.ts'
import { jsonKind } from '../../../go/json-read.ts'
import type { Path } from '../../../go/path.ts'
import { isList, isMap, own, type Value, type ValueList, type ValueMap } from '../../../go/value.ts'

// Decodes parts of a document as Crossplane's `GetValueInto` does: unknown fields are ignored, and a null is empty.

/** A field of the wrong type, or an absent one. */
export class FieldError extends GoError {
  constructor(
    message: string,
    readonly path: Path,
  ) {
    super(message)
  }
}

/** A value, and its path in its document. */
export interface Found<T = Value> {
  readonly value: T
  readonly path: Path
}

function mismatch({ value, path }: Found, into: string): never {
  throw new FieldError(
    `cannot unmarshal value from JSON: json: cannot unmarshal ${jsonKind(value)} into Go ${into}`,
    path,
  )
}

export function required(document: ValueMap, key: string): Found {
  const value = own(document, key)
  if (value === undefined) throw new FieldError(`${key}: no such field`, [])
  return { value, path: [key] }
}

export function child({ value, path }: Found<ValueMap>, key: string): Found {
  return { value: own(value, key) ?? null, path: [...path, key] }
}

/** `into` is how Go's error names the target, such as "value of type []string". */
export function asMap(found: Found, into: string): Found<ValueMap> {
  const value = found.value ?? {}
  return isMap(value) ? { value, path: found.path } : mismatch(found, into)
}

export function asItems(found: Found, into: string): Found[] {
  const list: ValueList = isList(found.value) ? found.value : found.value === null ? [] : mismatch(found, into)
  return list.map((value, index) => ({ value, path: [...found.path, index] }))
}

export function asText(found: Found, into: string): string {
  const value = found.value ?? ''
  return typeof value === 'string' ? value : mismatch(found, into)
}
