import { countOperations } from '../../go/limit.ts'
import { startsWith, type Path } from '../../go/path.ts'
import { isList, isMap, own, put, type DraftMap, type Value, type ValueMap } from '../../go/value.ts'
import type { SourceNode, SourceRange } from '../../trace/source.ts'
import { fieldOf, itemsOf, propertiesOf, schemaPathOf, type Schema } from './schema.ts'

/** A field that took its default. */
export interface Defaulted {
  readonly path: Path
  /** Where the `default` stands in the root schema. */
  readonly schemaPath: Path
}

export interface WithDefaults {
  /** The same object when no default applied. */
  readonly value: ValueMap
  /** Parents come before their children. */
  readonly defaulted: readonly Defaulted[]
}

/**
 * Kubernetes' structural defaulting. An absent field takes its default, and so does a null that is not `nullable`.
 * Nothing is defaulted under an absent parent.
 */
export function applyDefaults(object: ValueMap, root: Schema): WithDefaults {
  const defaulted: Defaulted[] = []
  const path: (string | number)[] = []

  function child(value: Value | undefined, schema: Schema, segment: string | number): Value | undefined {
    path.push(segment)
    let result = value
    const fallback = schema.default ?? null
    if (fallback !== null && (value === undefined || (value === null && schema.nullable !== true))) {
      // Defaults that hold lists multiply with each level of the schema.
      countOperations(path.length * 2)
      defaulted.push({ path: [...path], schemaPath: [...schemaPathOf(root, path), 'default'] })
      result = fallback
    }
    if (isMap(result)) result = inMap(result, schema)
    else if (isList(result)) result = inList(result, itemsOf(schema))
    path.pop()
    return result
  }

  function inList(list: readonly Value[], schema: Schema | undefined): readonly Value[] {
    if (schema === undefined) return list
    const items = list.map((item, index) => child(item, schema, index) ?? null)
    return items.every((item, index) => item === list[index]) ? list : items
  }

  function inMap(map: ValueMap, schema: Schema): ValueMap {
    let draft: DraftMap | undefined
    const declared = propertiesOf(schema) ?? {}
    const keys = Object.keys(isMap(schema.additionalProperties) ? { ...declared, ...map } : declared)
    countOperations(keys.length / 4)
    for (const key of keys) {
      const [field, old] = [fieldOf(schema, key), own(map, key)]
      const next = field === undefined ? old : child(old, field, key)
      if (next !== old && next !== undefined) put((draft ??= { ...map }), key, next)
    }
    return draft ?? map
  }

  return { value: inMap(object, root), defaulted }
}

/** A write's `origin` for defaults: the text, under the root schema's `source`, that gave a field its value. */
export function defaultOrigin(
  defaulted: readonly Defaulted[],
  source: SourceNode,
): (path: Path) => SourceRange | undefined {
  return (path) => {
    const found = defaulted.findLast((entry) => startsWith(path, entry.path))
    const node = found && source.at(...found.schemaPath)
    return found && node?.exact ? node.at(...path.slice(found.path.length)).range : undefined
  }
}
