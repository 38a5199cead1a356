import type { Attributes, AttributeType } from '../../catalog/attribute.ts'
import { own, type DraftMap, type Value, type ValueMap } from '../../go/value.ts'
import { withStateFuncs } from '../../terraform/plan/behaviours.ts'
import type { Held } from './cloud.ts'
import { mapObjects } from './complete.ts'

const ZEROS: Readonly<Record<AttributeType['kind'], Value>> = {
  string: '',
  number: 0,
  bool: false,
  list: [],
  set: [],
  map: {},
  object: null,
  dynamic: null,
}

const states = new WeakMap<ValueMap, ValueMap>()

/** The Terraform state that a provider's read gives for a cloud object. It is the same map until the object changes. */
export function readState({ type, attributes }: Held): ValueMap {
  const known = states.get(attributes)
  if (known !== undefined) return known
  const nulls = type.model?.nulls
  const state: DraftMap = nulls === undefined ? { ...attributes } : withZeros(attributes, type.schema.attributes, nulls)
  for (const [name, spellings] of Object.entries(type.spellings)) {
    const value = state[name]
    if (typeof value === 'string') state[name] = own(spellings, value) ?? value
  }
  const read = withStateFuncs(type.schema.attributes, state)
  states.set(attributes, read)
  return read
}

/** An object with the zero value of each unset attribute, but for those named in `nulls`. */
export function withZeros(object: ValueMap, attributes: Attributes, nulls: readonly string[] = []): DraftMap {
  const filled: DraftMap = { ...object }
  for (const [name, { type }] of attributes) {
    const value = own(object, name)
    if (value !== undefined) filled[name] = mapObjects(value, type, withZeros)
    else if (!nulls.includes(name)) filled[name] = ZEROS[type.kind]
  }
  return filled
}
