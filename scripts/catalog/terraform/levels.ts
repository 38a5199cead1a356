import { nestedAttributes, type Attribute, type Attributes } from '../../../src/catalog/attribute.ts'
import { nestedFields, type Fields } from '../../../src/catalog/field.ts'
import { isArgument } from './details.ts'

/** A resource's own attributes, or those of one of its blocks. */
export interface Level {
  /** Dotted with no indexes, and ending in a dot below the top. */
  readonly prefix: string
  readonly attributes: Attributes
  /** The attributes that can be set, apart from the resource's `id`. */
  readonly arguments: readonly Attribute[]
  readonly parent?: { readonly level: Level; readonly attribute: Attribute }
}

/**
 * Outer levels first: the resource, its own blocks, and every deeper block that is among the CRD's `fields`. The rest
 * cannot be reached through Crossplane, and WAFv2's recursive rules alone would outnumber all other arguments.
 */
export function levelsOf(attributes: Attributes, fields: Fields): Level[] {
  function visit(own: Attributes, crd: Fields | undefined, prefix: string, parent?: Level['parent']): Level[] {
    const settable = [...own.values()].filter((each) => isArgument(each) && prefix + each.name !== 'id')
    const level = { prefix, attributes: own, arguments: settable, parent }
    const inner = settable.flatMap((attribute) => {
      const members = nestedAttributes(attribute.type)
      const field = [...(crd?.values() ?? [])].find((each) => each.tfName === attribute.name)
      if (members === undefined || (field === undefined && parent !== undefined)) return []
      return visit(members, field && nestedFields(field.type), `${prefix}${attribute.name}.`, { level, attribute })
    })
    return [level, ...inner]
  }
  return visit(attributes, fields, '')
}
