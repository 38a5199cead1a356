import {
  blockMap,
  blockSeq,
  isCollection,
  type Pair,
  type ParsedDocument,
  type ScalarNode,
  type YamlNode,
} from './tree.ts'

/**
 * The trees that the `yaml` package would give, many times sooner, for the YAML that most people write. Undefined for
 * any other text, valid or not: one with tags, tabs, carriage returns or a mistake, say.
 */
export function parseCommon(text: string): ParsedDocument[] | undefined {
  if (RARE.test(text)) return undefined
  try {
    return new Parser(text).documents()
  } catch (error) {
    if (error !== UNCOMMON) throw error
    return undefined
  }
}

const UNCOMMON = new Error('Left to the general parser')
const DEEPEST = 100
const LONGEST_KEY = 1000
const RARE = /[^\n -\ufefe\uff00-\uffff]|^\.\.\./m

// No pattern repeats a group, since each repeat would take a place on the stack.
const SEPARATOR = /---(?![^ \n])/y
const DASH = /-(?![^ \n])/y
const COLON = / *:(?![^ \n])/y
const NAME = /[\w-]+(?![^ \n])/y
const PLAIN_START = /[^-?:,[\]{}#&*!|>'"%@` \n]|-[^ \n,[\]{}]/y
const PLAIN_END = /:(?![^ \n])| #|\n|$/g
const FLOW_PLAIN_END = /:(?![^ \n,[\]{}])| #|[\n,[\]{}]|$/g
const BLOCK_HEADER = /[|>]-?(?: +#[^\n]*| *)\n/y
const SPACE = 32

class Parser {
  private readonly text: string
  private at = 0
  /** The indentation of the line that `nextLine` found, or -1 at the end of a document. */
  private indent = -1
  private lineStart = 0

  constructor(text: string) {
    this.text = text
  }

  documents(): ParsedDocument[] {
    const documents: ParsedDocument[] = []
    for (this.nextLine(); this.at < this.text.length;) {
      let contents: YamlNode
      if (this.indent >= 0) contents = this.block(-1, 0)
      else {
        this.at += '---'.length
        contents = this.below(-1, 0, false)
      }
      if (this.indent >= 0) throw UNCOMMON
      documents.push({ contents, error: undefined })
    }
    return documents
  }

  private sees(pattern: RegExp): boolean {
    pattern.lastIndex = this.at
    return pattern.test(this.text)
  }

  private takes(pattern: RegExp): boolean {
    if (!this.sees(pattern)) return false
    this.at = pattern.lastIndex
    return true
  }

  private skipSpaces(): string | undefined {
    while (this.text.charCodeAt(this.at) === SPACE) this.at++
    return this.text[this.at]
  }

  private afterLine(): number {
    return this.text.indexOf('\n', this.at) + 1 || this.text.length
  }

  /** From the start of a line, goes to the next text that is not a comment. */
  private nextLine(): void {
    for (; ; this.at = this.afterLine()) {
      this.lineStart = this.at
      const first = this.skipSpaces()
      if (first === '\n' || first === '#') continue
      const indent = this.at - this.lineStart
      this.indent = first === undefined || (indent === 0 && this.sees(SEPARATOR)) ? -1 : indent
      return
    }
  }

  private atLineEnd(): boolean {
    const next = this.skipSpaces()
    return next === undefined || next === '\n' || (next === '#' && this.text[this.at - 1] === ' ')
  }

  private endLine(): void {
    if (!this.atLineEnd()) throw UNCOMMON
    this.at = this.afterLine()
    this.nextLine()
  }

  /** The value on the following lines, if any. The list under a key may stand at the key's own indentation. */
  private below(parent: number, depth: number, underKey: boolean): YamlNode {
    this.skipSpaces()
    const start = this.at
    this.endLine()
    const found = this.indent > parent || (underKey && this.indent === parent && this.sees(DASH))
    if (!found) return scalar('PLAIN', '', start, start)
    const gap = this.text.slice(start, this.at)
    const node = this.block(parent, depth)
    // In the general parser, a comment line before a scalar or a bracket can change where that value ends.
    if (gap.includes('#') && !(isCollection(node) && !node.flow)) throw UNCOMMON
    return node
  }

  /** A value where a block map or list may begin. `parent` is the indentation of the one that holds it. */
  private block(parent: number, depth: number): YamlNode {
    if (depth > DEEPEST) throw UNCOMMON
    const start = this.at
    const column = start - this.lineStart
    if (this.sees(DASH)) return blockSeq(start, this.items(column, depth + 1))
    const key = this.key()
    if (key !== undefined) return blockMap(start, this.pairs(key, column, depth + 1))
    if (parent < 0) throw UNCOMMON
    this.at = start
    return this.leaf(parent, depth)
  }

  private items(column: number, depth: number): YamlNode[] {
    const items: YamlNode[] = []
    do {
      this.at++
      items.push(this.atLineEnd() ? this.below(column, depth, false) : this.block(column, depth))
    } while (this.indent === column && this.sees(DASH))
    if (this.indent > column) throw UNCOMMON
    return items
  }

  private pairs(first: ScalarNode, column: number, depth: number): Pair[] {
    const pairs: Pair[] = []
    for (let key: ScalarNode | undefined = first; key !== undefined; key = this.key()) {
      pairs.push({ key, value: this.underKey(column, depth) })
      if (this.indent < column) return pairs
      if (this.indent > column) break
    }
    throw UNCOMMON
  }

  private key(): ScalarNode | undefined {
    const key = this.word(PLAIN_END)
    return key !== undefined && this.takes(COLON) && this.at - key.range[0] < LONGEST_KEY ? key : undefined
  }

  private underKey(column: number, depth: number): YamlNode {
    const anchor = this.skipSpaces() === '&' ? this.name() : undefined
    const value = this.atLineEnd() ? this.below(column, depth, true) : this.leaf(column, depth)
    if (anchor !== undefined && value.kind === 'alias') throw UNCOMMON
    return anchor === undefined ? value : { ...value, anchor }
  }

  /** The name after `&` or `*`. */
  private name(): string {
    const start = ++this.at
    if (!this.takes(NAME)) throw UNCOMMON
    return this.text.slice(start, this.at)
  }

  /** Anything but a block map or list. */
  private leaf(parent: number, depth: number): YamlNode {
    const start = this.at
    if (this.takes(BLOCK_HEADER)) return this.blockScalar(parent, start)
    const node: YamlNode =
      this.text[start] === '*'
        ? { kind: 'alias', source: this.name(), range: [start, this.at] }
        : this.inline(PLAIN_END, parent, depth)
    this.endLine()
    return this.indent > parent && node.kind === 'scalar' && node.type === 'PLAIN' ? this.continued(node, parent) : node
  }

  /** A plain scalar with its later lines. */
  private continued({ source, range: [start, firstEnd] }: ScalarNode, parent: number): ScalarNode {
    let end = firstEnd
    while (this.indent > parent) {
      const gap = this.text.slice(end, this.at)
      const line = this.plain(PLAIN_END)
      if (gap.includes('#') || line.source === '') throw UNCOMMON
      source += folded(gap) + line.source
      end = this.at
      this.endLine()
    }
    return scalar('PLAIN', source, start, end)
  }

  private blockScalar(parent: number, start: number): ScalarNode {
    const { text } = this
    const lines: string[] = []
    let [margin, blanks, end] = [-1, 0, start]
    for (; ; this.at = this.afterLine()) {
      const lineStart = this.at
      const first = this.skipSpaces()
      const indent = this.at - lineStart
      if (first === undefined || first === '\n') {
        // Whether these spaces belong to the text depends on the lines around them.
        if (indent > Math.max(margin, 0)) throw UNCOMMON
        if (first === undefined) break
        blanks++
        continue
      }
      if (margin < 0) margin = Math.max(indent, parent + 1)
      if (indent < margin) {
        this.at = lineStart
        break
      }
      end = this.afterLine()
      for (; blanks > 0; blanks--) lines.push('')
      lines.push(text.slice(lineStart + margin, text[end - 1] === '\n' ? end - 1 : end))
    }
    if (lines.length === 0) throw UNCOMMON
    this.nextLine()
    const ending = text[start + 1] === '-' ? '' : '\n'
    if (text[start] === '|') return scalar('BLOCK_LITERAL', lines.join('\n') + ending, start, end)
    if (lines[0] === '' || lines.some((line) => line.startsWith(' '))) throw UNCOMMON
    return scalar('BLOCK_FOLDED', lines.join('\n').replace(/\n+/g, folded) + ending, start, end)
  }

  /** A quoted or bracketed value, or the first line of a plain one. */
  private inline(plainEnd: RegExp, parent: number, depth: number): YamlNode {
    const { text, at: start } = this
    const word = this.word(plainEnd, parent)
    if (word !== undefined) return word
    if (depth > DEEPEST) throw UNCOMMON
    const value = (): YamlNode => this.inline(FLOW_PLAIN_END, parent, depth + 1)
    if (text[start] === '[') {
      const items = this.bracketed(']', parent, value)
      return { kind: 'seq', range: [start, this.at], flow: true, items }
    }
    if (text[start] !== '{') throw UNCOMMON
    const items = this.bracketed('}', parent, () => {
      const key = this.word(FLOW_PLAIN_END)
      if (key === undefined || this.skipSpaces() !== ':') throw UNCOMMON
      this.at++
      this.skipSpaces()
      return { key, value: value() }
    })
    return { kind: 'map', range: [start, this.at], flow: true, items }
  }

  private bracketed<Item>(closer: string, parent: number, item: () => Item): Item[] {
    const items: Item[] = []
    const next = (): string | undefined => {
      if (this.atLineEnd()) {
        this.endLine()
        if (this.indent <= parent) throw UNCOMMON
      }
      return this.text[this.at]
    }
    for (this.at++; next() !== closer; this.at++) {
      items.push(item())
      if (next() === closer) break
      if (this.text[this.at] !== ',') throw UNCOMMON
    }
    this.at++
    return items
  }

  /** A plain or quoted scalar, if one starts here. Only with a `parent` may quotes go on over further lines. */
  private word(plainEnd: RegExp, parent = Infinity): ScalarNode | undefined {
    const { text, at: start } = this
    const quote = text[start]
    if (quote !== '"' && quote !== "'") return this.sees(PLAIN_START) ? this.plain(plainEnd) : undefined
    for (this.at++; text[this.at] !== quote || (quote === "'" && text[this.at + 1] === quote); this.at++) {
      if (text[this.at] === (quote === '"' ? '\\' : quote)) this.at++
      if (this.at >= text.length) throw UNCOMMON
    }
    let inside = text.slice(start + 1, this.at++)
    if (inside.includes('\n')) {
      inside = inside.replace(/(?<! ) *\n[ \n]*/g, (gap) => {
        if (gap.length - gap.lastIndexOf('\n') - 1 <= parent) throw UNCOMMON
        return folded(gap)
      })
    }
    if (quote === "'") return scalar('QUOTE_SINGLE', inside.replaceAll("''", "'"), start, this.at)
    return scalar('QUOTE_DOUBLE', inside.includes('\\') ? inside.replace(/\\./gs, unescaped) : inside, start, this.at)
  }

  private plain(plainEnd: RegExp): ScalarNode {
    const { text, at: start } = this
    plainEnd.lastIndex = start
    let end = plainEnd.exec(text)!.index
    while (end > start && text.charCodeAt(end - 1) === SPACE) end--
    this.at = end
    return scalar('PLAIN', text.slice(start, end), start, end)
  }
}

function scalar(type: ScalarNode['type'], source: string, start: number, end: number): ScalarNode {
  return { kind: 'scalar', range: [start, end], type, source }
}

/** What the white space between two lines of text stands for. */
function folded(gap: string): string {
  return '\n'.repeat(gap.split('\n').length - 2) || ' '
}

function unescaped(escape: string): string {
  if (!'"\\nrt'.includes(escape[1]!)) throw UNCOMMON
  return JSON.parse(`"${escape}"`) as string
}
