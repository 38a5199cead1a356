import { isAlias, isPair, isScalar, isSeq, parseAllDocuments, type ParsedNode } from 'yaml'
import { outline } from './outline.ts'
import { parseCommon } from './parse-common.ts'
import {
  blockMap,
  blockSeq,
  type MapNode,
  type SeqNode,
  type Pair,
  type ParsedDocument,
  type YamlNode,
} from './tree.ts'

/** A change that the parser sees and the user's text does not have. */
export interface Splice {
  readonly start: number
  readonly end: number
  readonly text: string
}

/** Far more openings in a row than may nest. The parser would take seconds to run out of stack on them. */
const BOTTOMLESS = /(?<![[{] ?|- )(?:[[{] ?|- ){1000}/

/** The syntax trees of a text with splices made, in order and apart. Their offsets are those of the text as given. */
export function parseStream(text: string, splices: readonly Splice[] = []): ParsedDocument[] {
  return (splices.length === 0 ? parseCommon(text) : undefined) ?? parseGeneral(text, splices)
}

/** `parseStream` by the `yaml` package, which takes any text and is the source of every syntax error. */
export function parseGeneral(text: string, splices: readonly Splice[] = []): ParsedDocument[] {
  const spliced = applySplices(text, splices)
  const unspliced = undoing(splices)
  const documents = parseStrictly(spliced, unspliced)
  const padding = documents.some(({ error }) => error !== undefined) ? continuationPadding(spliced) : []
  if (padding.length === 0) return documents
  const unpadded = undoing(padding)
  return parseStrictly(applySplices(spliced, padding), (offset) => unspliced(unpadded(offset)))
}

export function applySplices(text: string, splices: readonly Splice[]): string {
  const pieces = splices.map((splice, index) => text.slice(splices[index - 1]?.end, splice.start) + splice.text)
  return pieces.join('') + text.slice(splices.at(-1)?.end)
}

/** Takes an offset in the text that was parsed to one in the text as given. */
type Original = (offset: number) => number

function parseStrictly(text: string, original: Original): ParsedDocument[] {
  const run = BOTTOMLESS.exec(text)
  if (run !== null) return tooDeep(original(run.index))
  try {
    const documents = parseAllDocuments(text, { schema: 'failsafe', uniqueKeys: false, prettyErrors: false })
    return documents.map(({ contents, errors }) => {
      // Go's reader lets a comment touch a closing quote or bracket.
      const error = errors.find(({ message }) => !message.startsWith('Comments must be separated'))
      return {
        contents: error === undefined && contents !== null ? treeOf(contents, original) : null,
        error: error && {
          code: error.code,
          message: error.message,
          start: original(error.pos[0]),
          end: original(error.pos[1]),
        },
      }
    })
  } catch (error) {
    if (!(error instanceof RangeError)) throw error
    return tooDeep(0)
  }
}

function treeOf(node: ParsedNode, original: Original): YamlNode {
  const range = [original(node.range[0]), original(node.range[1])] as const
  if (isAlias(node)) return { kind: 'alias', range, source: node.source }
  const { anchor, tag } = node
  if (isScalar(node)) return { kind: 'scalar', range, type: node.type ?? 'PLAIN', source: node.source, anchor, tag }
  const pairOf = ({ key, value }: { key: ParsedNode; value: ParsedNode | null }): Pair => ({
    key: treeOf(key, original),
    value: value && treeOf(value, original),
  })
  let tree: MapNode | SeqNode
  if (isSeq<ParsedNode>(node)) {
    // A list tagged !!omap or !!pairs holds bare pairs.
    const itemOf = (item: ParsedNode): YamlNode =>
      isPair<ParsedNode, ParsedNode | null>(item) ? blockMap(range[0], [pairOf(item)]) : treeOf(item, original)
    tree = blockSeq(range[0], node.items.map(itemOf))
  } else tree = blockMap(range[0], node.items.map(pairOf))
  return node.flow ? { ...tree, range, flow: true, anchor } : { ...tree, anchor }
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

function undoing(splices: readonly Splice[]): Original {
  let shift = 0
  const starts = splices.map(({ start, end, text }) => {
    const moved = start + shift
    shift += text.length - (end - start)
    return moved
  })
  return (offset) => {
    let [low, high] = [0, starts.length]
    while (low < high) {
      const middle = (low + high) >> 1
      if (starts[middle]! < offset) low = middle + 1
      else high = middle
    }
    const splice = splices[low - 1]
    return splice === undefined ? offset : splice.end + Math.max(offset - starts[low - 1]! - splice.text.length, 0)
  }
}
