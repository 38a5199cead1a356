import { GoError, wrap } from '../../../go/error.ts'
import { own, type Value } from '../../../go/value.ts'
import type { Dialect } from '../dialect.ts'
import { invalid, required, under, type Problem } from '../problem.ts'
import type { TransformSettings, TransformSpec } from '../spec.ts'
import { convert } from './convert.ts'
import { map } from './map.ts'
import { match } from './match.ts'
import { math } from './math.ts'
import { string } from './string.ts'
import type { NoteChoice, Transform } from './transform.ts'

const TRANSFORMS: { readonly [Type in keyof TransformSettings]: Transform<TransformSettings[Type]> } = {
  map,
  match,
  math,
  string,
  convert,
}

function resolve(spec: TransformSpec): { type: string; transform: Transform<unknown> | undefined; settings: unknown } {
  const type = spec.type ?? ''
  return { type, transform: own<Transform<unknown>>(TRANSFORMS, type), settings: own<unknown>(spec, type) }
}

export function checkTransform(spec: TransformSpec, dialect: Dialect): Problem | undefined {
  const { type, transform, settings } = resolve(spec)
  if (transform === undefined) return invalid(['type'], type, 'unknown transform type', Object.keys(TRANSFORMS))
  if (settings === undefined) return required([type], `given transform type ${type} requires configuration`)
  return under([type], transform.check(settings, dialect))
}

export function applyTransform(spec: TransformSpec, input: Value, dialect: Dialect, note: NoteChoice): Value {
  const { type, transform, settings } = resolve(spec)
  if (transform === undefined) throw new GoError(`transform type ${type} is not supported`)
  if (settings === undefined) throw new GoError(`given transform type ${type} requires configuration`)
  try {
    return transform.apply(settings, input, dialect, note)
  } catch (error) {
    throw wrap(`${type} transform could not resolve`, error)
  }
}

export function transformTitle(spec: TransformSpec): string {
  const { type, transform, settings } = resolve(spec)
  return transform === undefined || settings === undefined ? type : transform.title(settings)
}
