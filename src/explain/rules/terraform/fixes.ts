import type { FieldType } from '../../../catalog/field.ts'
import { spellPath, type Path } from '../../../go/path.ts'
import { isList, isMap, isNumeric, type Value } from '../../../go/value.ts'
import { appendItem, fixOf, quoteValue, renameKey, replaceValue, setField } from '../../../kube/yaml/edit.ts'
import type { Fix, TextEdit } from '../../../trace/diagnostic.ts'
import { fileText } from '../../../workspace/workspace.ts'
import type { Run } from '../../rule.ts'
import { convertTo } from '../patches/finding.ts'
import type { Cause } from './subjects.ts'

/** Points the patch that wrote `from` at `to`. */
export function retarget({ patch }: Cause, from: Path, to: Path): Fix | undefined {
  const aims = patch?.writes[0]?.paths ?? []
  if (patch === undefined || aims.length !== 1 || patch.detail.to.includes('*')) return undefined
  const target = spellPath([...to, ...aims[0]!.slice(from.length)])
  return fixOf(`Write to ${target}`, setField(patch.detail.node, ['toFieldPath'], target))
}

/** In a template a key is only text. It stands on the line of its value, or on the one before. */
function renameInText(run: Run, { source }: Cause, old: string, name: string): TextEdit[] {
  if (source === undefined) return []
  const text = fileText(run.workspace, source.file)
  const start = text.lastIndexOf(`${old}:`, source.start)
  const isKey =
    start >= 0 && /\s/.test(text[start - 1] ?? ' ') && text.slice(start, source.start).split('\n').length < 3
  return isKey ? [{ range: { file: source.file, start, end: start + old.length }, text: name }] : []
}

export function rename(run: Run, cause: Cause, path: Path, name: string): Fix | undefined {
  if (cause.patch !== undefined) return retarget(cause, path, path.with(-1, name))
  const edits = cause.node ? renameKey(cause.node, name) : renameInText(run, cause, String(path.at(-1)), name)
  return fixOf(`Rename to ${name}`, edits)
}

/** The same value in the type that the field has, where there is just one. */
export function retyped(type: FieldType, value: Value): Value | undefined {
  if (type.kind === 'list') return isMap(value) === (type.of.kind === 'object') ? [value] : undefined
  if (type.kind === 'object') return isList(value) && value.length === 1 && isMap(value[0]) ? value[0] : undefined
  if (type.kind === 'string') return isNumeric(value) || typeof value === 'boolean' ? String(value) : undefined
  if (type.kind === 'boolean') return value === 'true' || value === 'false' ? value === 'true' : undefined
  return type.kind !== 'map' && typeof value === 'string' && /^-?\d+$/.test(value) ? BigInt(value) : undefined
}

const CONVERTED: Readonly<Partial<Record<string, string>>> = { string: 'string', bigint: 'int64', boolean: 'bool' }

export function retype({ node, patch }: Cause, path: Path, right: Value): Fix | undefined {
  const toType = CONVERTED[typeof right]
  if (patch !== undefined) {
    if (toType === undefined || patch.writes[0]?.paths?.[0]?.length !== path.length) return undefined
    return fixOf(`Convert to ${toType}`, appendItem(patch.detail.node, ['transforms'], convertTo(toType)))
  }
  if (node === undefined) return undefined
  if (typeof right === 'string') return fixOf('Put it in quotes', quoteValue(node))
  return fixOf(
    isList(right) ? 'Make it a list' : toType ? 'Remove the quotes' : 'Make it an object',
    replaceValue(node, right),
  )
}
