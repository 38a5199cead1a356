import { nestedAttributes, type Attributes } from '../../catalog/attribute.ts'
import { nestedFields, type Fields } from '../../catalog/field.ts'
import type { KindFacts } from '../../catalog/kind.ts'
import { listNames } from '../../trace/wording.ts'
import { isList, isMap, own, type ValueMap } from '../../go/value.ts'

/**
 * Names an argument without which a cloud refuses to create an object. Only those that a user can write count, and none
 * inside attributes as blocks, which the provider sends as zeros.
 */
export function missingArgument(facts: KindFacts, sent: ValueMap): string | undefined {
  return missingIn(sent, facts.forProvider, facts.schema.attributes, '')
}

function missingIn(object: ValueMap, fields: Fields, attributes: Attributes, at: string): string | undefined {
  const isUnset = (name: string): boolean => (own(object, name) ?? null) === null
  for (const field of fields.values()) {
    const attribute = attributes.get(field.tfName ?? '')
    if (attribute === undefined) continue
    const { name, required, block, type } = attribute
    if (required === true && isUnset(name)) return at + name
    const choices = at === '' ? (attribute.exactlyOneOf ?? attribute.atLeastOneOf) : undefined
    if (choices?.every((choice) => attributes.has(choice) && isUnset(choice))) return listNames(choices, 'or')
    const [items, members, nested] = [own(object, name), nestedFields(field.type), nestedAttributes(type)]
    if (!block || !isList(items) || members === undefined || nested === undefined) continue
    for (const [index, item] of items.entries()) {
      const missing = isMap(item) ? missingIn(item, members, nested, `${at}${name}.${index}.`) : undefined
      if (missing !== undefined) return missing
    }
  }
  return undefined
}
