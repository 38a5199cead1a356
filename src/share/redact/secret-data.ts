import { readBase64 } from '../../go/base64.ts'
import { fromBytes } from '../../go/bytes.ts'
import type { File } from '../../workspace/workspace.ts'
import { matchesIn, unquoted, type Find } from './finds.ts'

// Reads text and not parsed documents, because a Secret is as likely to stand in a template, in an annotation's JSON
// or in a file that is broken.

interface Line {
  /** Where its key or text starts, after any dashes. */
  readonly start: number
  readonly column: number
  readonly text: string
  /** Shared by the fields of one map. */
  readonly map: { readonly column: number; isSecret: boolean }
}

const KIND = /["']?kind["']?\s*:\s*["']?Secret(?![\w-])/i
const BLOCK_KIND = new RegExp(`^${KIND.source}`, 'i')
const BLOCK_DATA = /^["']?(data|stringData)["']?:\s*(?:&\S+\s*)?(?:#|$)/
const FLOW_DATA = /\b(data|stringData)["']?\s*:\s*\{(?!\{)/g
const FLOW_FIELD = /[\s,]*[\w."'-]+\s*:\s*("(?:[^"\\]|\\.)*"|'(?:[^']|'')*'|[^\s,{}]+)/y
const VALUE = /^[^:]*:\s+(?:[&!]\S*[ \t]+)*("(?:[^"\\]|\\.)*"|'(?:[^']|'')*'|[^\s#](?:[^ \t]|[ \t]+[^ \t#])*)/dg

function linesOf(text: string): Line[] {
  const open: Line['map'][] = []
  const lines: Line[] = []
  for (const { index, 1: lead = '', 2: rest = '' } of text.matchAll(/^([ \t\u00a0\ufeff]*(?:- +)*)(.*)/gm)) {
    if (/^(?:#|\{\{|$)/.test(rest)) continue
    const column = lead.replace('\ufeff', '').length
    const startsMap = lead.includes('-') || /^(?:---\s|---$|```)/.test(rest)
    while (open.length > 0 && open.at(-1)!.column >= column + (startsMap ? 0 : 1)) open.pop()
    if (open.at(-1)?.column !== column) open.push({ column, isSecret: false })
    const map = open.at(-1)!
    map.isSecret ||= BLOCK_KIND.test(rest)
    lines.push({ start: index + lead.length, column, text: rest.trimEnd(), map })
  }
  return lines
}

/** The value of a field, which may go on over the lines below it. */
function valuesOf(file: File, field: Line, below: readonly Line[]): Find[] {
  const { name, text } = file
  const between = (start: number, end: number): Find =>
    unquoted({ kind: 'secret', range: { file: name, start, end }, value: text.slice(start, end) })
  const endOf = (line: Line): number => line.start + line.text.length
  const [inline] = matchesIn(name, field.text, 'secret', VALUE)
  const start = inline && !/^[|>][-+\d]*$/.test(inline.value) ? field.start + inline.range.start : undefined
  if (inline !== undefined && start !== undefined && below.length === 0) {
    return [between(start, field.start + inline.range.end)]
  }
  // Within a block scalar, a line that looks like a comment is text.
  const body = new RegExp(`(?:\\s*\\n {${field.column + 1}}[ \\t]*\\S(?:.*\\S)?)*`, 'y')
  body.lastIndex = endOf(field)
  const rest = inline === undefined && below.length === 0 ? '' : body.exec(text)![0]
  const end = endOf(field) + rest.length
  const whole = between(start ?? end - rest.trimStart().length, end)
  if (!whole.value.includes('{{')) return [whole]
  // A template must keep its actions, and the keys that give its output a structure.
  return below.flatMap((line) =>
    /:(?: |$)/.test(line.text) ? valuesOf(file, line, []) : between(line.start, endOf(line)),
  )
}

function decoded(find: Find, field: string | undefined): Find {
  if (field !== 'data') return find
  const { bytes, illegalAt } = readBase64(find.value.replace(/\s/g, ''))
  return illegalAt === undefined ? { ...find, value: fromBytes(bytes), encoded: true } : find
}

function inBlockStyle(file: File): Find[] {
  const lines = linesOf(file.text)
  const finds: Find[] = []
  for (let at = 0; at < lines.length;) {
    const { map, text, column } = lines[at++]!
    const data = map.isSecret ? BLOCK_DATA.exec(text)?.[1] : undefined
    while (data !== undefined && (lines[at]?.column ?? -1) > column) {
      const [field, first] = [lines[at++]!, at]
      while ((lines[at]?.column ?? -1) > field.column) at++
      for (const find of valuesOf(file, field, lines.slice(first, at))) finds.push(decoded(find, data))
    }
  }
  return finds
}

/** Any `data: {…}` in a document that holds a Secret. */
function inFlowStyle({ name, text }: File): Find[] {
  const finds: Find[] = []
  let offset = 0
  for (const document of text.split(/^(?=[ \t]*---)/m)) {
    for (const data of KIND.test(document) ? document.matchAll(FLOW_DATA) : []) {
      FLOW_FIELD.lastIndex = data.index + data[0].length
      for (let field; (field = FLOW_FIELD.exec(document));) {
        const [value, end] = [field[1]!, offset + FLOW_FIELD.lastIndex]
        const range = { file: name, start: end - value.length, end }
        finds.push(decoded(unquoted({ kind: 'secret', range, value }), data[1]))
      }
    }
    offset += document.length
  }
  return finds
}

/** The values in the `data` and `stringData` of Secrets. What a template fills in is not a value. */
export function secretDataIn(file: File): Find[] {
  if (!KIND.test(file.text)) return []
  return [...inBlockStyle(file), ...inFlowStyle(file)].filter(
    ({ value }) => value !== '' && !/\{\{|^\[\[|^\*/.test(value),
  )
}
