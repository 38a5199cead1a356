import { GoError } from '../../../go/error.ts'
import type { Path } from '../../../go/path.ts'
import { own, type Value } from '../../../go/value.ts'
import { within } from '../../../go/within.ts'
import type { Dialect } from '../dialect.ts'
import { invalid, required, under, type Problem } from '../problem.ts'
import type { TransformSettings, TransformSpec } from '../spec.ts'
import { convert } from './convert.ts'
import { withinLimit } from './limit.ts'
import { map } from './map.ts'
import { match } from './match.ts'
import { math } from './math.ts'
import { string } from './string.ts'
import type { Transform } from './transform.ts'

const TRANSFORMS: { readonly [Type in keyof TransformSettings]: Transform<TransformSettings[Type]> } = {
  map,
  match,
  math,
  string,
  convert,
}

export interface Applied {
  readonly output: Value
  /** The field of the transform that a lookup took its output from. */
  readonly chosen: Path | undefined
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

export function applyTransform(spec: TransformSpec, input: Value, dialect: Dialect): Applied {
  const { type, transform, settings } = resolve(spec)
  if (transform === undefined) throw new GoError(`transform type ${type} is not supported`)
  if (settings === undefined) throw new GoError(`given transform type ${type} requires configuration`)
  let chosen: Path | undefined
  const output = within(`${type} transform could not resolve`, () =>
    withinLimit(transform.apply(settings, input, dialect, (path) => (chosen = [type, ...path]))),
  )
  return { output, chosen }
}

export function transformTitle(spec: TransformSpec): string {
  const { type, transform, settings } = resolve(spec)
  return transform === undefined || settings === undefined ? type : transform.title(settings)
}
