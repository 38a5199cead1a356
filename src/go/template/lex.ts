import { sprintf } from '../fmt/index.ts'
import { quote } from '../quote.ts'

export type TokenKind =
  | 'text'
  | 'open'
  | 'close'
  | 'space'
  | 'keyword'
  | 'identifier'
  | 'bool'
  | 'field'
  | 'variable'
  | 'number'
  | 'character'
  | 'string'
  | 'symbol'
  | 'error'
  | 'eof'

export interface Token {
  readonly kind: TokenKind
  /** The text as written. For an error, Go's message. */
  readonly text: string
  readonly start: number
}

export interface Delimiters {
  readonly left: string
  readonly right: string
}

const KEYWORDS = new Set('. block break continue define else end if range nil template with'.split(' '))
const WORD = /[.$]?[\p{L}\p{Nd}_]*/uy
const LETTER = /[\p{L}\p{Nd}_]/uy
const NUMBER =
  /[+-]?(?:0x[\da-f_]*(?:\.[\da-f_]*)?(?:p[+-]?[\d_]*)?|0o[0-7_]*(?:\.[0-7_]*)?|0b[01_]*(?:\.[01_]*)?|[\d_]*(?:\.[\d_]*)?(?:e[+-]?[\d_]*)?)/iy
const QUOTED = new Map([
  ['"', { kind: 'string', name: 'quoted string' }],
  ["'", { kind: 'character', name: 'character constant' }],
  ['`', { kind: 'string', name: 'raw quoted string' }],
] as const)

/** The tokens of a template. The last is `eof`, or the first `error`. Comments and trimmed space yield none. */
export function lex(text: string, delimiters: Delimiters): Token[] {
  return new Lexer(text, delimiters.left || '{{', delimiters.right || '}}').run()
}

function isSpace(char: string | undefined): boolean {
  return char === ' ' || char === '\n' || char === '\t' || char === '\r'
}

class Lexer {
  private readonly tokens: Token[] = []
  private at = 0
  private parens = 0
  private ended = false

  constructor(
    private readonly text: string,
    private readonly left: string,
    private readonly right: string,
  ) {}

  run(): Token[] {
    while (!this.ended) {
      const open = this.text.indexOf(this.left, this.at)
      const inside = open + this.left.length
      const trims = open >= 0 && this.text[inside] === '-' && isSpace(this.text[inside + 1])
      let end = open < 0 ? this.text.length : open
      if (trims) while (end > this.at && isSpace(this.text[end - 1])) end--
      if (end > this.at) this.emit('text', end)
      if (open < 0) return [...this.tokens, { kind: 'eof', text: '', start: this.at }]
      this.at = trims ? inside + 2 : inside
      if (this.text.startsWith('/*', this.at)) this.comment()
      else this.action(open)
    }
    return this.tokens
  }

  private emit(kind: TokenKind, end: number): void {
    this.tokens.push({ kind, text: this.text.slice(this.at, end), start: this.at })
    this.at = end
  }

  private fail(message: string): void {
    this.tokens.push({ kind: 'error', text: message, start: this.at })
    this.ended = true
  }

  /** The end of a pattern's match at an offset, or that offset. */
  private endOf(pattern: RegExp, from: number): number {
    pattern.lastIndex = from
    return pattern.test(this.text) ? pattern.lastIndex : from
  }

  private trimsAt(at: number): boolean {
    return isSpace(this.text[at]) && this.text[at + 1] === '-' && this.text.startsWith(this.right, at + 2)
  }

  private closesAt(at: number): boolean {
    return this.trimsAt(at) || this.text.startsWith(this.right, at)
  }

  /** Moves past a right delimiter and the space that it trims, and gives the delimiter's offset. */
  private passClose(): number {
    const trims = this.trimsAt(this.at)
    const start = this.at + (trims ? 2 : 0)
    this.at = start + this.right.length
    if (trims) while (isSpace(this.text[this.at])) this.at++
    return start
  }

  private comment(): void {
    const end = this.text.indexOf('*/', this.at + 2)
    if (end < 0) return this.fail('unclosed comment')
    if (!this.closesAt(end + 2)) return this.fail('comment ends before closing delimiter')
    this.at = end + 2
    this.passClose()
  }

  private action(open: number): void {
    this.tokens.push({ kind: 'open', text: this.left, start: open })
    this.parens = 0
    while (!this.ended && !this.closesAt(this.at)) this.token()
    if (this.ended) return
    if (this.parens > 0) return this.fail('unclosed left paren')
    this.tokens.push({ kind: 'close', text: this.right, start: this.passClose() })
  }

  private token(): void {
    const { text, at } = this
    const char = text[at]
    if (char === undefined) return this.fail('unclosed action')
    if (isSpace(char)) {
      const end = this.endOf(/[ \t\r\n]+/y, at)
      return this.emit('space', this.trimsAt(end - 1) ? end - 1 : end)
    }
    if (char === '"' || char === "'" || char === '`') return this.quoted(char)
    if (this.endOf(/[-+\d]|\.(?:\d|$)/y, at) > at) return this.number()
    if (this.endOf(WORD, at) > at) return this.word()
    if (char === ':') return text[at + 1] === '=' ? this.emit('symbol', at + 2) : this.fail('expected :=')
    if (char === '(') this.parens++
    if (char === ')' && --this.parens < 0) return this.fail('unexpected right paren')
    if (char >= ' ' && char <= '~') return this.emit('symbol', at + 1)
    this.fail(`unrecognized character in action: ${this.describe(at)}`)
  }

  private describe(at: number): string {
    return sprintf('%#U', [BigInt(this.text.codePointAt(at)!)])
  }

  private quoted(mark: '"' | "'" | '`'): void {
    const { kind, name } = QUOTED.get(mark)!
    const raw = mark === '`'
    for (let at = this.at + 1; at < this.text.length; at++) {
      if (this.text[at] === mark) return this.emit(kind, at + 1)
      if (!raw && this.text[at] === '\\') at++
      if (!raw && this.text[at] === '\n') break
    }
    this.fail(`unterminated ${name}`)
  }

  private number(): void {
    const part = (from: number): number => this.endOf(/i/y, this.endOf(NUMBER, from))
    let end = part(this.at)
    const complex = this.text[end] === '+' || this.text[end] === '-'
    if (complex) end = part(end)
    const stray = this.endOf(LETTER, end)
    if (stray === end && (!complex || this.text[end - 1] === 'i')) return this.emit('number', end)
    this.fail(`bad number syntax: ${quote(this.text.slice(this.at, stray))}`)
  }

  private word(): void {
    const end = this.endOf(WORD, this.at)
    const next = this.text[end]
    if (next !== undefined && !isSpace(next) && !'.,|:()'.includes(next) && !this.text.startsWith(this.right, end)) {
      return this.fail(`bad character ${this.describe(end)}`)
    }
    const word = this.text.slice(this.at, end)
    if (KEYWORDS.has(word)) this.emit('keyword', end)
    else if (word[0] === '.' || word[0] === '$') this.emit(word[0] === '.' ? 'field' : 'variable', end)
    else this.emit(word === 'true' || word === 'false' ? 'bool' : 'identifier', end)
  }
}
