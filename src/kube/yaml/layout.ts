import type { YamlSource } from './source-node.ts'
import { isCollection } from './tree.ts'

// How the text around a value is laid out.

export function lineStart(text: string, offset: number): number {
  const start = offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1
  return start === 0 && text.startsWith('\ufeff') ? Math.min(offset, 1) : start
}

/** Where the line break after an offset stands, or the end of the text. */
export function lineEnd(text: string, offset: number): number {
  const end = text.indexOf('\n', offset)
  if (end < 0) return text.length
  return end > offset && text[end - 1] === '\r' ? end - 1 : end
}

export function lineBreakOf(text: string): string {
  return text.includes('\r\n') ? '\r\n' : '\n'
}

/** White space that reaches the column of an offset. */
export function indentAt(text: string, offset: number): string {
  return text.slice(lineStart(text, offset), offset).replace(/\S/g, ' ')
}

/** Whether a value is a flow collection or stands in one. */
export function inFlow(source: YamlSource | undefined): boolean {
  if (source === undefined) return false
  const { node, parent } = source.written
  return (isCollection(node) && node.flow) || inFlow(parent)
}

/** Whether a value's whole document is written as JSON. */
export function inJson(source: YamlSource): boolean {
  const { text, parent } = source.written
  return parent === undefined ? /^[[{][\s[{]*"/.test(text.slice(source.range.start, source.range.end)) : inJson(parent)
}
