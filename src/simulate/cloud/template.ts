import { sha256Hex } from '../../go/sha256.ts'
import { isList, isMap, isNumeric, own, type Value, type ValueMap } from '../../go/value.ts'
import type { Template } from './model.ts'
import { ACCOUNT } from './models/conventions.ts'

/** Up to 64 hexadecimal digits that `salt` fixes. */
export function digitsFor(salt: string, count: number): string {
  return sha256Hex(salt).slice(0, count)
}

export function expand(template: Template, object: ValueMap, digits: (count: number) => string): string {
  return template.replace(/\{([#^]?)(\w+)\}/g, (_, mark: string, name: string) => {
    if (mark !== '') return mark === '^' ? digits(Number(name)).toUpperCase() : digits(Number(name))
    const value = name === 'account' ? ACCOUNT : own(object, name)
    return typeof value === 'string' || isNumeric(value) ? String(value) : ''
  })
}

/** Expands every string in a value. */
export function expandAll(value: Value, object: ValueMap, salt: string): Value {
  if (typeof value === 'string') return expand(value, object, (count) => digitsFor(salt, count))
  if (isList(value)) return value.map((item) => expandAll(item, object, salt))
  if (!isMap(value)) return value
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, expandAll(item, object, salt + key)]))
}
