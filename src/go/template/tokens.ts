import { byteLength } from '../bytes.ts'
import { goMessage } from '../error.ts'
import { sprintf } from '../fmt/index.ts'
import { LimitError } from '../limit.ts'
import { quote } from '../quote.ts'
import { lineAt, TemplateError, type Fault } from './error.ts'
import type { Token, TokenKind } from './lex.ts'
import type { Extent } from './nodes.ts'

/** How deep blocks and parentheses may nest. Each `else if` is one level. */
const MAX_SYNTAX_DEPTH = 400

/** A cursor over a template's tokens, which words errors as Go's parser does. */
export class Tokens {
  position = 0
  /** The left delimiter of the action being read. */
  action: Token | undefined
  /** Go reports the line of the last token that it looked at. */
  private furthest = 0
  private depth = 0

  constructor(
    private readonly name: string,
    private readonly text: string,
    private readonly tokens: readonly Token[],
  ) {}

  peek(): Token {
    const index = Math.min(this.position, this.tokens.length - 1)
    this.furthest = Math.max(this.furthest, index)
    return this.tokens[index]!
  }

  next(): Token {
    const token = this.peek()
    this.position++
    return token
  }

  /** Drops any space, then peeks. */
  peekWord(): Token {
    while (this.peek().kind === 'space') this.position++
    return this.peek()
  }

  nextWord(): Token {
    this.peekWord()
    return this.next()
  }

  expect(kind: TokenKind, context: string): Token {
    const token = this.nextWord()
    return token.kind === kind ? token : this.unexpected(token, context)
  }

  /** The offset just past the token last taken. */
  get end(): number {
    const { start, text } = this.tokens[this.position - 1]!
    return start + text.length
  }

  nested<T>(parse: () => T): T {
    if (++this.depth > MAX_SYNTAX_DEPTH) {
      this.fail(`the template nests deeper than Patchbay's limit of ${MAX_SYNTAX_DEPTH} levels`, undefined, 'limit')
    }
    const result = parse()
    this.depth--
    return result
  }

  /** The value of a literal token, by a reader that throws `GoError`. */
  literal<T>(token: Token, read: (text: string) => T): T {
    try {
      return read(token.text)
    } catch (error) {
      return this.fail(goMessage(error), extentOf(token), error instanceof LimitError ? 'limit' : 'parse')
    }
  }

  unexpected(token: Token, context: string): never {
    if (token.kind !== 'error') this.fail(`unexpected ${describe(token)} in ${context}`, extentOf(token))
    const started = this.action && lineAt(this.text, this.action.start)
    if (this.action === undefined || started === lineAt(this.text, token.start)) this.fail(token.text)
    const within = token.text.endsWith(' action') ? '' : ' in action'
    this.fail(`${token.text}${within} started at ${this.name}:${started}`, extentOf(this.action))
  }

  fail(problem: string, extent?: Extent, stage: Fault['stage'] = 'parse'): never {
    const last = this.tokens[this.furthest]!
    const message = `template: ${this.name}:${lineAt(this.text, last.start)}: ${problem}`
    throw new TemplateError(message, { stage, problem, extent: extent ?? extentOf(last), reads: [] })
  }
}

export function extentOf({ kind, start, text }: Token): Extent {
  return { start, end: start + (kind === 'error' ? 1 : text.length) }
}

function describe({ kind, text }: Token): string {
  if (kind === 'eof') return 'EOF'
  if (kind === 'keyword') return `<${text}>`
  return byteLength(text) > 10 ? sprintf('%.10q...', [text]) : quote(text)
}
