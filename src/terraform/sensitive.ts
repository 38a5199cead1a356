import { nestedAttributes, type Attributes } from '../catalog/attribute.ts'
import type { KindFacts } from '../catalog/kind.ts'
import type { Path } from '../go/path.ts'
import { isList, isMap, type Value, type ValueMap } from '../go/value.ts'
import { watched } from './versions.ts'

export const MASK = '(sensitive value)'

/** Whether the value at a Terraform path is secret, to Terraform's schema or to Upjet. */
export function sensitivityOf(facts: KindFacts): (path: Path) => boolean {
  const ofUpjet = new Set(Object.keys(watched(facts).sensitivePaths).map((path) => path.replaceAll('[*]', '')))
  return (path) => {
    let attributes: Attributes | undefined = facts.schema.attributes
    let dotted = ''
    for (const name of path.filter((segment) => typeof segment === 'string')) {
      const attribute = attributes?.get(name)
      if (attribute === undefined) return false
      dotted += dotted === '' ? name : `.${name}`
      if (attribute.sensitive || ofUpjet.has(dotted)) return true
      attributes = nestedAttributes(attribute.type)
    }
    return false
  }
}

/** The values with a mask for each secret. An empty string stays, as it is how a missing Secret shows. */
export function masked(values: ValueMap, isSensitive: (path: Path) => boolean): ValueMap {
  function visit(value: Value, path: Path): Value {
    if (isList(value)) return value.map((item, index) => visit(item, [...path, index]))
    if (!isMap(value)) return value !== null && value !== '' && isSensitive(path) ? MASK : value
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, visit(item, [...path, key])]))
  }
  return visit(values, []) as ValueMap
}
