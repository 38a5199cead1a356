import {
  Composer,
  isAlias,
  isPair,
  isScalar,
  isSeq,
  Lexer,
  Parser,
  CST,
  visit,
  type Document,
  type ParsedNode,
} from 'yaml'
import { countOperations } from '../../go/limit.ts'
import { excessIn, exhausted, MAX_NESTING, TOO_DEEP, TOO_MANY_TOKENS } from './limits.ts'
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

const CHARACTERS_PER_OPERATION = 4
/** After this many syntax errors the rest of a text is not read. */
const MOST_FAULTS = 100
/** Go's reader lets a comment touch a closing quote or bracket, and knows the escape \'. */
const ALLOWED_BY_GO = /^Comments must be separated|^Invalid escape sequence \\'/

/** The syntax trees of a text with splices made, in order and apart. Their offsets are those of the text as given. */
export function parseStream(text: string, splices: readonly Splice[] = []): ParsedDocument[] {
  countOperations(text.length / CHARACTERS_PER_OPERATION)
  const excess = excessIn([text])
  if (excess !== undefined) return exhausted(TOO_MANY_TOKENS, excess.offset)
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
  const [parser, composer] = [new Parser(), new Composer({ schema: 'failsafe', uniqueKeys: false })]
  const documents: ParsedDocument[] = []
  let faults = 0
  function take({ contents, errors }: Document.Parsed): void {
    const error = errors.find(({ message }) => !ALLOWED_BY_GO.test(message))
    if (error !== undefined) faults++
    else if (errors.length > 0) unescapeApostrophes(contents, text)
    documents.push({
      contents: error === undefined && contents !== null ? treeOf(contents, original) : null,
      error: error && {
        code: error.code,
        message: error.message,
        start: original(error.pos[0]),
        end: original(error.pos[1]),
      },
    })
  }
  function compose(tokens: Iterable<CST.Token>): void {
    for (const token of tokens) {
      if (token.type === 'error') faults++
      for (const document of composer.next(token)) take(document)
    }
  }
  for (const lexeme of lexemesOf(text)) {
    compose(parser.next(lexeme))
    if (faults >= MOST_FAULTS) break
    // The parser's stack holds the document and a scalar besides. The reader draws the exact line.
    if (parser.stack.length > MAX_NESTING + 3) return exhausted(TOO_DEEP, original(parser.offset))
  }
  compose(parser.end())
  for (const document of composer.end()) take(document)
  return documents
}

/** To Go's reader a dash that ends an item in brackets is text, as in `[cat, -]`. To YAML it opens a list. */
function* lexemesOf(text: string): Generator<string> {
  let [previous, isHeld] = ['', false]
  for (const lexeme of new Lexer().lex(text)) {
    if (isHeld) {
      if (lexeme === CST.SCALAR || lexeme === ']' || lexeme === '}') yield CST.SCALAR
      yield '-'
    }
    // Before a comma, the lexer gives the list an empty item.
    const isDropped: boolean = (isHeld && lexeme === CST.SCALAR) || (previous === '-' && lexeme === '')
    isHeld = lexeme === '-' && previous !== CST.SCALAR
    if (isDropped) continue
    if (!isHeld) yield lexeme
    previous = lexeme
  }
  if (isHeld) yield '-'
}

function unescapeApostrophes(contents: ParsedNode | null, text: string): void {
  visit(contents, {
    Scalar(_, node) {
      const written = node.type === 'QUOTE_DOUBLE' ? text.slice(node.range![0], node.range![1]) : ''
      if (!written.includes("\\'")) return
      const source = written.replace(/\\./gs, (escape) => (escape === "\\'" ? "'" : escape))
      node.source = CST.resolveAsScalar({ type: 'double-quoted-scalar', offset: 0, indent: 0, source }).value
    },
  })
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
