import { isCollection, isMap, isScalar, type YamlNode } from './tree.ts'

/** A stretch of text in which a line may start with a tab, from some column on. */
interface Tolerant {
  readonly start: number
  readonly end: number
  readonly column: number
}

const LEADING_TAB = /^[ -]*\t/gm
const NOT_BLANK = /[^ \t\r\n]|$/g

export const STRAY_TAB = 'A tab cannot indent a line, even an empty one. Use spaces.'

function collect(text: string, node: YamlNode | null, column: number, found: Tolerant[]): void {
  if (node === null) return
  const [start, end] = node.range
  if (isCollection(node) && !node.flow) {
    const deeper = start - text.lastIndexOf('\n', start)
    const children = isMap(node) ? node.items.flatMap(({ key, value }) => [key, value]) : node.items
    for (const child of children) collect(text, child, deeper, found)
  } else if (!isScalar(node) || node.type.startsWith('QUOTE')) found.push({ start, end, column: 0 })
  else if (end > start) {
    // The reader looks over the blanks after a plain value, in case the value goes on.
    NOT_BLANK.lastIndex = end
    found.push({ start, end: node.type === 'PLAIN' ? NOT_BLANK.exec(text)!.index : end, column })
  }
}

/** The offset of a tab in a document that YAML allows and Go's reader refuses: on a blank line, say, or after a dash. */
export function strayTab(text: string, root: YamlNode | null): number | undefined {
  if (!text.includes('\t')) return undefined
  const stretches: Tolerant[] = []
  collect(text, root, 0, stretches)
  let next = 0
  for (const { 0: lead, index } of text.matchAll(LEADING_TAB)) {
    const column = lead.length - 1
    const at = index + column
    while (next < stretches.length && stretches[next]!.end <= at) next++
    const stretch = stretches[next]
    if (lead === '---\t' || (stretch !== undefined && stretch.start <= at && column >= stretch.column)) continue
    return at
  }
  return undefined
}
