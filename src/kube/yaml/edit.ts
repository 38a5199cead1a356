import type { Path } from '../../go/path.ts'
import type { Value } from '../../go/value.ts'
import type { Fix, TextEdit } from '../../trace/diagnostic.ts'
import { fieldRange, type SourceNode } from '../../trace/source.ts'
import type { TextFile } from './apply-edits.ts'
import { indentAt, inFlow, inJson, lineBreakOf, lineEnd, lineStart } from './layout.ts'
import { YamlSource } from './source-node.ts'
import { isCollection, isMap, isScalar, isSeq } from './tree.ts'
import { inStyle, styleOf, writeScalar } from './write-scalar.ts'
import { isBlock, writeFlow, writeYamlLines } from './write.ts'

// Edits to the user's YAML that leave its comments and layout alone. A node knows its file's text. Each helper gives no
// edits when the node is not in the text (`exact` is false) or has the wrong shape.

/** A quick fix of all the edits, or none if a part of it could not be made. */
export function fixOf(title: string, ...parts: readonly (readonly TextEdit[])[]): Fix | undefined {
  return parts.every((edits) => edits.length > 0) ? { title, edits: parts.flat() } : undefined
}

/** Writes another value in a node's place. A string keeps the quotes that stood there. */
export function replaceValue(source: SourceNode, value: Value): TextEdit[] {
  if (!isWritten(source)) return []
  const { text, node, parent } = source.written
  const { range, keyRange } = source
  if (node === null) return [edit(source, range.end, range.end, `: ${oneLine(source, value)}`)]
  const endsLine = text.slice(range.end, lineEnd(text, range.end)).trim() === ''
  const fillsFlow = isCollection(node) && node.items.length === 0 && !inFlow(parent)
  const asLines = endsLine && (fillsFlow || !inFlow(source)) && (isBlock(value) || isMultiline(value))
  const below = isCollection(node) && !node.flow
  if (keyRange !== undefined && (asLines || below)) {
    const lines = asLines ? blockText(source, { k: value }, keyRange.start).slice(1) : `: ${oneLine(source, value)}`
    return [edit(source, keyRange.end, range.end, lines)]
  }
  const gap = range.start === range.end && /[:-]/.test(text[range.start - 1] ?? '') ? ' ' : ''
  const comment = text[range.end] === '#' ? ' ' : ''
  const written =
    asLines && gap === '' && isBlock(value) ? blockText(source, value, range.start) : oneLine(source, value)
  return [edit(source, range.start, range.end, gap + written + comment)]
}

/** Puts quotes round an unquoted scalar, so that it is the string that it looks like. */
export function quoteValue(source: SourceNode): TextEdit[] {
  if (!isWritten(source)) return []
  const { node } = source.written
  if (!isScalar(node) || node.type !== 'PLAIN' || node.source === '') return []
  return [{ range: source.range, text: inStyle(node.source, 'double') }]
}

/** Renames the key that holds a node. */
export function renameKey(source: SourceNode, key: string): TextEdit[] {
  if (!isWritten(source) || source.keyRange === undefined) return []
  return [{ range: source.keyRange, text: oneLine(source.written.parent!, key) }]
}

/** Sets the field at a path below a node, making the maps on the way. An index past a list's end appends. */
export function setField(source: SourceNode, path: Path, value: Value): TextEdit[] {
  if (!isWritten(source)) return []
  const [segment, ...rest] = path
  if (segment === undefined) return replaceValue(source, value)
  if (source.at(segment).exact) return setField(source.at(segment), rest, value)
  const entry = path.reduceRight((inner: Value, key) => (typeof key === 'number' ? [inner] : { [key]: inner }), value)
  const { node } = source.written
  if (typeof segment === 'number' ? isSeq(node) : isMap(node)) return addEntry(source, entry)
  return node === null || isScalar(node) ? replaceValue(source, entry) : []
}

/** Adds an item to the end of the list at a path below a node, making the list if there is none. */
export function appendItem(source: SourceNode, path: Path, item: Value): TextEdit[] {
  return setField(source, [...path, Infinity], item)
}

/** Puts an item into a list, before the item `source`. */
export function insertItemBefore(source: SourceNode, item: Value): TextEdit[] {
  if (!isWritten(source)) return []
  const { text, parent } = source.written
  if (parent === undefined || !isSeq(parent.written.node)) return []
  const start = entryStart(source)
  const added = inFlow(parent)
    ? `${oneLine(parent, item)}, `
    : blockText(source, [item], start) + lineBreakOf(text) + indentAt(text, start)
  return [edit(source, start, start, added)]
}

/** Removes a field with its key, or a list item with its dash. */
export function removeEntry(source: SourceNode): TextEdit[] {
  if (!isWritten(source)) return []
  const { text, parent } = source.written
  const siblings = parent?.entries() ?? []
  const index = siblings.findIndex((sibling) => sibling.written.node === source.written.node)
  if (parent === undefined || index < 0) return []
  if (siblings.length === 1) return replaceValue(parent, isSeq(parent.written.node) ? [] : {})
  const [start, next] = [entryStart(source), siblings[index + 1]]
  const ownsLine = !inFlow(parent) && text.slice(lineStart(text, start), start).trim() === ''
  if (next === undefined) {
    if (!ownsLine) return [edit(source, siblings[index - 1]!.range.end, source.range.end, '')]
    const breakBefore = lineStart(text, start) - (text[lineStart(text, start) - 2] === '\r' ? 2 : 1)
    return [edit(source, breakBefore, lineEnd(text, source.range.end), '')]
  }
  if (!ownsLine) return [edit(source, start, entryStart(next), '')]
  return [edit(source, lineStart(text, start), text.indexOf('\n', source.range.end) + 1, '')]
}

/** Adds a document to the end of a file. For a new file, give its name and an empty text. */
export function appendDocument({ name, text }: TextFile, value: Value): TextEdit[] {
  const lines = writeYamlLines(value, { asGiven: true }).map((line) => line.text)
  if (/^\s*(?:```|~~~)/.test(text) || /^(?:```|~~~)/m.test(text))
    lines.splice(0, lines.length, '```yaml', ...lines, '```')
  else if (text.trim() !== '' && !/(?:^|\n)---$/.test(text.trimEnd())) lines.unshift('---')
  if (text !== '' && !text.endsWith('\n')) lines.unshift('')
  const range = { file: name, start: text.length, end: text.length }
  return [{ range, text: [...lines, ''].join(lineBreakOf(text)) }]
}

function isWritten(source: SourceNode): source is YamlSource {
  return source instanceof YamlSource && source.exact
}

function edit(source: SourceNode, start: number, end: number, text: string): TextEdit {
  return { range: { file: source.range.file, start, end }, text }
}

function isMultiline(value: Value): boolean {
  return typeof value === 'string' && styleOf(value) === 'literal'
}

/** Adds the one entry of a map or list to the end of a collection of that kind. */
function addEntry(source: YamlSource, entry: Value): TextEdit[] {
  const last = source.entries().at(-1)
  if (last === undefined) return replaceValue(source, entry)
  const { text } = source.written
  const start = entryStart(last)
  const newLine = lineBreakOf(text) + indentAt(text, start)
  if (!inFlow(source)) {
    const end = lineEnd(text, last.range.end)
    return [edit(source, end, end, newLine + blockText(source, entry, start))]
  }
  const gap = lineStart(text, start) > source.range.start ? newLine : ' '
  return [edit(source, last.range.end, last.range.end, `,${gap}${oneLine(source, entry).slice(1, -1)}`)]
}

/** Where a field's key or an item's dash stands. */
function entryStart(source: YamlSource): number {
  const { text, parent } = source.written
  const { start } = fieldRange(source)
  if (parent === undefined || source.keyRange !== undefined || inFlow(parent)) return start
  const column = indentAt(text, parent.range.start).length
  let line = lineStart(text, start)
  while (line > parent.range.start && (text[line + column] !== '-' || text.slice(line, line + column).trim() !== '')) {
    line = lineStart(text, line - 1)
  }
  return line + column
}

/** A value in block style, for the column of `offset`. Its first line is not indented. */
function blockText(source: YamlSource, value: Value, offset: number): string {
  const { text } = source.written
  const indent = indentAt(text, offset)
  return writeYamlLines(value, { asGiven: true })
    .map((line, index) => (index === 0 || line.text === '' ? line.text : indent + line.text))
    .join(lineBreakOf(text))
}

function oneLine(source: YamlSource, value: Value): string {
  const { node } = source.written
  if (typeof value !== 'string' || inJson(source)) return writeFlow(value, inJson(source))
  const quotes = isScalar(node) ? node.type : undefined
  if (quotes === 'QUOTE_DOUBLE') return inStyle(value, 'double')
  if (quotes === 'QUOTE_SINGLE' && /^[ -~]*$/.test(value)) return inStyle(value, 'single')
  return inFlow(source) ? writeFlow(value) : writeScalar(value)
}
