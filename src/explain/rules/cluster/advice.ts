import { spellPath, stringsAt, valueAt, type Path } from '../../../go/path.ts'
import { isList, isMap, type Value } from '../../../go/value.ts'
import { jsonTypeOf } from '../../../kube/schema/keywords.ts'
import { OBJECT_META } from '../../../kube/schema/metadata.ts'
import { declaredField, propertiesOf, schemaAt, schemaPathOf, type Schema } from '../../../kube/schema/schema.ts'
import { fixOf, quoteValue, removeEntry, renameKey, replaceValue, setField } from '../../../kube/yaml/edit.ts'
import { readPlain } from '../../../kube/yaml/scalars.ts'
import type { Fix } from '../../../trace/diagnostic.ts'
import type { AdmissionDetail, Problem } from '../../../trace/kinds/cluster.ts'
import type { SourceNode } from '../../../trace/source.ts'
import { listNames, nearestName, showValue } from '../../../trace/wording.ts'

/** What to write. `fix` needs the field's node, which only the user's own objects have. */
export interface Advice {
  readonly text: string
  readonly fix?: (node: SourceNode) => Fix | undefined
}

function schemaFor({ schema }: AdmissionDetail, path: Path): Schema | undefined {
  return path[0] === 'metadata' ? schemaAt(OBJECT_META, path.slice(1)) : schemaAt(schema, path)
}

/** For a field that the schema does not declare. */
export function adviseUnknown(detail: AdmissionDetail, path: Path): Advice {
  const [parentPath, key] = [path.slice(0, -1), String(path.at(-1))]
  const parent = schemaFor(detail, parentPath)
  const declared = Object.keys(propertiesOf(parent) ?? {})
  const nearest = nearestName(key, declared)
  if (nearest !== undefined)
    return { text: `Write ${nearest}.`, fix: (node) => fixOf(`Rename to ${nearest}`, renameKey(node, nearest)) }
  const below = declared.find((name) => declaredField(declaredField(parent, name), key) !== undefined)
  if (below !== undefined) return { text: `It belongs at ${spellPath([...parentPath, below, key])}.` }
  if (spellPath(path) === 'spec.writeConnectionSecretToRef' && declared.includes('crossplane')) {
    return {
      text: 'An XR of Crossplane 2 has no connection Secret unless its scope is LegacyCluster. Compose a Secret instead.',
    }
  }
  const where = parentPath.length === 0 ? 'the top level' : spellPath(parentPath)
  return {
    text:
      declared.length > 0
        ? `Known fields of ${where}: ${listNames(declared, 'and', 10)}.`
        : `To keep any field there, give ${where} x-kubernetes-preserve-unknown-fields: true.`,
  }
}

function adviseType(value: Value | undefined, expected: Value | undefined): Advice | undefined {
  if (value === null)
    return { text: 'Give it a value, or leave it out.', fix: (node) => fixOf('Remove the field', removeEntry(node)) }
  if (value === undefined || typeof expected !== 'string' || jsonTypeOf(value) === expected) return undefined
  const text = `It holds the ${jsonTypeOf(value)} ${showValue(value)}, and must be of type ${expected}.`
  if (expected === 'string') return { text, fix: (node) => fixOf('Put it in quotes', quoteValue(node)) }
  const unquoted = typeof value === 'string' ? readPlain(value) : undefined
  if (unquoted === undefined || ![expected, expected === 'number' && 'integer'].includes(jsonTypeOf(unquoted)))
    return { text }
  return { text, fix: (node) => fixOf(`Write ${showValue(unquoted)}`, replaceValue(node, unquoted)) }
}

export function advise(detail: AdmissionDetail, { type, path }: Problem): Advice | undefined {
  const [value, schema] = [valueAt(detail.object, path), schemaFor(detail, path)]
  if (type === 'unknown') return adviseUnknown(detail, path)
  if (type === 'type') return adviseType(value, schema?.type)
  // A version or a size that is one digit off is another choice, and no slip.
  if (type !== 'unsupported' || typeof value !== 'string' || /\d/.test(value)) return undefined
  const nearest = nearestName(value, stringsAt(schema, 'enum'))
  return nearest === undefined
    ? undefined
    : { text: `Write ${nearest}.`, fix: (node) => fixOf(`Write ${nearest}`, replaceValue(node, nearest)) }
}

function schemaOfValue(value: Value | undefined): Schema {
  if (value === undefined || value === null) return { 'x-kubernetes-preserve-unknown-fields': true }
  if (isList(value)) return { type: 'array', items: schemaOfValue(value[0]) }
  return isMap(value) ? { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } : { type: jsonTypeOf(value) }
}

/** The advice and the edit that declare a field in the XRD, with the type of the value that it was given. */
export function declareInXrd(
  { schema = {}, node, object }: AdmissionDetail,
  path: Path,
): { text: string; fix: Fix | undefined } {
  const [parentPath, key] = [path.slice(0, -1), String(path.at(-1))]
  const [parent, field] = [schemaPathOf(schema, parentPath), schemaOfValue(valueAt(object, path))]
  const edits = node?.at(...parent).exact
    ? setField(node, [...parent, 'properties', key], field)
    : ((node && setField(node, parent, { type: 'object', properties: { [key]: field } })) ?? [])
  const spelt = showValue(field, 200).replaceAll('"', '')
  return {
    text: `Add ${key}: ${spelt} under ${spellPath(parentPath)} in the XRD.`,
    fix: fixOf(`Declare ${spellPath(path)} in the XRD`, edits),
  }
}
