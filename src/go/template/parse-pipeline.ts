import { quote, unquote } from '../quote.ts'
import { characterConstant, numberConstant } from './constants.ts'
import type { Token } from './lex.ts'
import { spell, type Command, type Pipeline, type Term } from './nodes.ts'
import { extentOf, type Tokens } from './tokens.ts'

const CONSTANTS = new Set<Term['kind']>(['bool', 'dot', 'nil', 'number', 'string'])
const TERM_TOKENS = new Set<Token['kind']>(['bool', 'character', 'field', 'identifier', 'number', 'string', 'variable'])

function startsTerm({ kind, text }: Token): boolean {
  return (
    TERM_TOKENS.has(kind) || (kind === 'keyword' && (text === '.' || text === 'nil')) || isSymbol({ kind, text }, '(')
  )
}

function isSymbol({ kind, text }: Pick<Token, 'kind' | 'text'>, symbol: string): boolean {
  return kind === 'symbol' && text === symbol
}

/** Reads what stands inside an action. */
export class PipelineParser {
  /** The variables in scope. */
  variables = ['$']
  /** How often each function has been mentioned. */
  readonly mentions = new Map<string, number>()

  constructor(
    private readonly tokens: Tokens,
    private readonly isFunction: (name: string) => boolean,
  ) {}

  /** Reads through the closing delimiter or parenthesis. */
  pipeline(context: string, parenthesized = false): Pipeline {
    const pos = this.tokens.peekWord().start
    const { variables, assigns } = this.declarations(context)
    const commands: Command[] = []
    while (startsTerm(this.tokens.peekWord())) commands.push(this.command())
    const last = this.tokens.next()
    if (parenthesized ? !isSymbol(last, ')') : last.kind !== 'close') this.tokens.unexpected(last, context)
    if (commands.length === 0) this.tokens.fail(`missing value for ${context}`)
    const constant = commands.findIndex(({ terms }, index) => index > 0 && CONSTANTS.has(terms[0].kind))
    if (constant > 0) this.tokens.fail(`non executable command in pipeline stage ${constant + 1}`)
    return { kind: 'pipeline', pos, variables, assigns, commands }
  }

  private declarations(context: string): Pick<Pipeline, 'variables' | 'assigns'> {
    const { tokens } = this
    const variables: string[] = []
    while (tokens.peekWord().kind === 'variable') {
      const before = tokens.position
      const name = tokens.next().text
      const { kind, text } = tokens.nextWord()
      if (kind !== 'symbol' || ![':=', '=', ','].includes(text)) {
        tokens.position = before
        break
      }
      variables.push(name)
      this.variables.push(name)
      if (text !== ',') return { variables, assigns: text === '=' }
      if (context !== 'range' || variables.length > 1) tokens.fail(`too many declarations in ${context}`)
      if (!['variable', 'close'].includes(tokens.peekWord().kind)) tokens.fail('range can only initialize variables')
    }
    return { variables, assigns: false }
  }

  private command(): Command {
    const { tokens } = this
    const pos = tokens.peek().start
    const terms: [Term, ...Term[]] = [this.operand()]
    while (tokens.peek().kind === 'space' && startsTerm(tokens.peekWord())) terms.push(this.operand())
    const next = tokens.peek()
    if (isSymbol(next, '|')) tokens.next()
    else if (next.kind !== 'close' && !isSymbol(next, ')')) tokens.unexpected(next, 'operand')
    return { kind: 'command', pos, terms }
  }

  private operand(): Term {
    const base = this.term(this.tokens.next())
    const pos = this.tokens.peek().start
    const fields: string[] = []
    while (this.tokens.peek().kind === 'field') fields.push(this.tokens.next().text.slice(1))
    if (fields.length === 0) return base
    if (base.kind === 'field' || base.kind === 'variable') return { ...base, pos, fields: [...base.fields, ...fields] }
    if (CONSTANTS.has(base.kind)) this.tokens.fail(`unexpected . after term ${quote(spell(base))}`)
    return { kind: 'chain', pos, base, fields }
  }

  private term(token: Token): Term {
    const { tokens } = this
    const { text, start: pos } = token
    switch (token.kind) {
      case 'identifier': {
        if (!this.isFunction(text)) tokens.fail(`function ${quote(text)} not defined`, extentOf(token))
        const ordinal = this.mentions.get(text) ?? 0
        this.mentions.set(text, ordinal + 1)
        return { kind: 'function', pos, text, ordinal }
      }
      case 'variable':
        if (this.variables.lastIndexOf(text) < 0) tokens.fail(`undefined variable ${quote(text)}`, extentOf(token))
        return { kind: 'variable', pos, name: text, fields: [] }
      case 'field':
        return { kind: 'field', pos, fields: [text.slice(1)] }
      case 'keyword':
        return { kind: text === '.' ? 'dot' : 'nil', pos, text }
      case 'bool':
        return { kind: 'bool', pos, text, value: text === 'true' }
      case 'string':
        return { kind: 'string', pos, text, value: tokens.literal(token, unquote) }
      case 'number':
        return { kind: 'number', pos, text, value: tokens.literal(token, numberConstant) }
      case 'character':
        return { kind: 'number', pos, text, value: tokens.literal(token, characterConstant) }
      default:
        return tokens.nested(() => this.pipeline('parenthesized pipeline', true))
    }
  }
}
