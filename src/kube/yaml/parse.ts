import { isCollection, isPair, parseAllDocuments, type ErrorCode, type ParsedNode } from 'yaml'
import { outline } from './outline.ts'

/** A change that the parser sees and the user's text does not have. */
export interface Splice {
  readonly start: number
  readonly end: number
  readonly text: string
}

export interface ParseError {
  readonly code: ErrorCode
  readonly message: string
  readonly start: number
  readonly end: number
}

export interface ParsedDocument {
  readonly contents: ParsedNode | null
  readonly error: ParseError | undefined
}

/** Far more openings in a row than may nest. The parser would take seconds to run out of stack on them. */
const BOTTOMLESS = /(?<![[{] ?|- )(?:[[{] ?|- ){1000}/

/** The syntax trees of a text with splices made, in order and apart. Their offsets are those of the text as given. */
export function parseStream(text: string, splices: readonly Splice[] = []): ParsedDocument[] {
  const spliced = applySplices(text, splices)
  let documents = parseStrictly(spliced)
  if (documents.some(({ error }) => error !== undefined)) {
    const padding = continuationPadding(spliced)
    if (padding.length > 0) documents = restore(parseStrictly(applySplices(spliced, padding)), padding)
  }
  return splices.length === 0 ? documents : restore(documents, splices)
}

export function applySplices(text: string, splices: readonly Splice[]): string {
  const pieces = splices.map((splice, index) => text.slice(splices[index - 1]?.end, splice.start) + splice.text)
  return pieces.join('') + text.slice(splices.at(-1)?.end)
}

function parseStrictly(text: string): ParsedDocument[] {
  const run = BOTTOMLESS.exec(text)
  if (run !== null) return tooDeep(run.index)
  try {
    const documents = parseAllDocuments(text, { schema: 'failsafe', uniqueKeys: false, prettyErrors: false })
    return documents.map(({ contents, errors }) => {
      // Go's reader lets a comment touch a closing quote or bracket.
      const error = errors.find(({ message }) => !message.startsWith('Comments must be separated'))
      return {
        contents,
        error: error && { code: error.code, message: error.message, start: error.pos[0], end: error.pos[1] },
      }
    })
  } catch (error) {
    if (!(error instanceof RangeError)) throw error
    return tooDeep(0)
  }
}

function tooDeep(start: number): ParsedDocument[] {
  return [{ contents: null, error: { code: 'RESOURCE_EXHAUSTION', message: 'Nested too deeply', start, end: start } }]
}

/** Go's reader takes the later lines of a quoted or bracketed value at any indentation. YAML wants them deeper. */
function continuationPadding(text: string): Splice[] {
  const splices: Splice[] = []
  let room = 8 * text.length
  for (const { start, value, end, closed } of outline(text)) {
    const later = closed === undefined ? '' : text.slice(end, closed)
    if (/\n(?:---|\.\.\.)\s/.test(later)) continue
    const padding = ' '.repeat(later === '' ? 0 : value - start + 1)
    for (const { index } of later.matchAll(/\n/g)) {
      if ((room -= padding.length) < 0) return splices
      splices.push({ start: end + index + 1, end: end + index + 1, text: padding })
    }
  }
  return splices
}

function restore(documents: readonly ParsedDocument[], splices: readonly Splice[]): ParsedDocument[] {
  let shift = 0
  const starts = splices.map(({ start, end, text }) => {
    const moved = start + shift
    shift += text.length - (end - start)
    return moved
  })
  function original(offset: number): number {
    let [low, high] = [0, starts.length]
    while (low < high) {
      const middle = (low + high) >> 1
      if (starts[middle]! < offset) low = middle + 1
      else high = middle
    }
    const splice = splices[low - 1]
    return splice === undefined ? offset : splice.end + Math.max(offset - starts[low - 1]! - splice.text.length, 0)
  }
  const pending = documents.map(({ contents }) => contents)
  for (let node; (node = pending.pop()) !== undefined;) {
    if (node === null) continue
    node.range = [original(node.range[0]), original(node.range[1]), original(node.range[2])]
    for (const item of isCollection(node) ? node.items : []) {
      if (isPair<ParsedNode, ParsedNode | null>(item)) pending.push(item.key, item.value)
      else pending.push(item as ParsedNode)
    }
  }
  return documents.map(({ contents, error }) => ({
    contents,
    error: error && { ...error, start: original(error.start), end: original(error.end) },
  }))
}
