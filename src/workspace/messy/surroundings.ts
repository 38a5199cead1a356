import { outline } from '../../kube/yaml/outline.ts'
import { applySplices, type Splice } from '../../kube/yaml/parse.ts'
import { splicesAt } from './draft.ts'

// Blanks out what came along with the YAML. Each function gives a text of the same length, with the same lines.

const FENCE = /^(\s*)(`{3,}|~{3,})(?![`~]|.*`)\s*([\w-]*)/
const PROMPT =
  /^(?:\([\w.-]+\) )?(?:[$%❯➜λ]|[\w.-]+@[\w.-]+(?:[: ][^\s$#%]*)? ?[$#%]|\[[^\]]+\] ?[$#]|PS [^>]*>)(?: |$)/
const BARE_COMMAND = /^(?:> )?(?:kubectl|crossplane|helm|cat|k) [^:]*$/
const HERE_DOCUMENT = /<<-?\s*['"]?(\w+)/

function blank(line: string): string {
  return ' '.repeat(line.length)
}

/** A `---` in the room that a line takes. */
function separator(line: string): string {
  return line.length < 3 ? blank(line) : '---'.padEnd(line.length)
}

/** Lines at the even indexes, and their breaks between. */
function splitLines(text: string): string[] {
  return text.split(/(\r?\n)/)
}

/** A paste that is all a Markdown or email quotation. */
export function withoutQuotation(text: string): string {
  const quoted = text.trimStart().startsWith('>') && !/^[^>\s]/m.test(text)
  return quoted ? text.replace(/^>/gm, ' ') : text
}

/** Keeps only the fenced blocks that hold objects. A fence inside a YAML string is left alone. */
export function withoutMarkdown(text: string): string {
  if (![...outline(text)].some(({ start, end }) => FENCE.test(text.slice(start, end)))) return text
  const lines = splitLines(text)
  const kept = lines.map((line, index) => (index % 2 === 0 ? blank(line) : line))
  // A paste may begin inside the first block.
  let open = /^\s*(?:---\s+)?apiVersion:/.test(text) ? { at: -2, indent: 0, marks: '```', language: '' } : undefined
  for (let index = 0; index <= lines.length + 1; index += 2) {
    const [, indent = '', marks, language = ''] = FENCE.exec(lines[index] ?? '') ?? []
    if (open === undefined) {
      if (marks !== undefined) open = { at: index, indent: indent.length, marks, language }
      continue
    }
    const closes = marks?.startsWith(open.marks) && indent.length <= open.indent + 3 && (language === '' || open.at < 0)
    if (!closes && index < lines.length) continue
    const body = lines.slice(open.at + 2, index)
    if (holdsObjects(body.join(''), open.language)) {
      body.forEach((line, offset) => (kept[open!.at + 2 + offset] = line))
      for (const fence of [open.at, index]) if (fence in lines) kept[fence] = separator(lines[fence]!)
    }
    open = language === '' ? undefined : { at: index, indent: indent.length, marks: marks!, language }
  }
  return kept.join('')
}

function holdsObjects(body: string, language: string): boolean {
  return language !== 'diff' && /^[ \t\u00a0{,-]*"?apiVersion"? ?:/m.test(body)
}

/** Drops shell prompts and their commands, each of which starts a new document, and the end of a here-document. */
export function withoutShell(text: string): string {
  const splices: Splice[] = []
  let terminator: string | undefined
  let continued = false
  for (const { start, content, end } of outline(text)) {
    const line = text.slice(content, end)
    const isCommand: boolean = continued || (content - start <= 4 && (PROMPT.test(line) || BARE_COMMAND.test(line)))
    if (!isCommand && line.trim() !== terminator) continue
    splices.push({ start, end, text: separator(text.slice(start, end)) })
    terminator = HERE_DOCUMENT.exec(line)?.[1] ?? terminator
    continued = isCommand && line.endsWith('\\')
  }
  return applySplices(text, splices)
}

/** In a paste that is indented as a whole, moves each `---` to the margin, where YAML wants it. */
export function withSeparatorsAtMargin(text: string): string {
  const splices: Splice[] = []
  let margin = Infinity
  for (const { start, content, end } of outline(text)) {
    const isSeparator = /^---\s*(?:#.*)?$/.test(text.slice(content, end))
    if (!isSeparator) margin = Math.min(margin, start === 0 ? Infinity : content - start)
    else if (content === start) margin = Infinity
    else if (content - start <= margin) splices.push({ start, end, text: separator(text.slice(start, end)) })
  }
  return applySplices(text, splices)
}

/** Non-breaking spaces that stand where YAML needs white space, as they do in text copied from a web page. */
export function nonBreakingSpaces(text: string): Splice[] {
  const structural = [...outline(text)].some(({ content, end, value }) =>
    /^(?:- *)*\u00a0|^[\w./-]+: *\u00a0/.test(text.slice(content, Math.min(end, value + 200))),
  )
  return structural ? splicesAt(text, /\u00a0+/g, blank) : []
}
