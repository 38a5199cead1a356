import { quote, unquote } from '../quote.ts'
import type { FunctionTable } from './function.ts'
import { lex, type Delimiters } from './lex.ts'
import type { Branch, Extent, Invocation, Statement } from './nodes.ts'
import { PipelineParser } from './parse-pipeline.ts'
import { Tokens } from './tokens.ts'

export interface Template {
  readonly name: string
  readonly text: string
  readonly functions: FunctionTable
  /** The template itself, under its name, and each that it defines. */
  readonly definitions: ReadonlyMap<string, readonly Statement[]>
  /** The names of the functions that the text mentions. */
  readonly mentions: readonly string[]
}

/** Throws a `TemplateError`. */
export function parseTemplate(
  name: string,
  text: string,
  functions: FunctionTable,
  delimiters: Delimiters = { left: '{{', right: '}}' },
): Template {
  const tokens = new Tokens(name, text, lex(text, delimiters))
  const pipelines = new PipelineParser(tokens, (word) => functions.has(word))
  const definitions = new Parser(tokens, pipelines).file(name)
  return { name, text, functions, definitions, mentions: [...pipelines.mentions.keys()] }
}

/** An action that ends a list of statements. */
interface Closer extends Extent {
  readonly kind: 'end' | 'else'
}

function isCloser(item: Statement | Closer): item is Closer {
  return item.kind === 'end' || item.kind === 'else'
}

function isBlank(body: readonly Statement[]): boolean {
  return body.every((statement) => statement.kind === 'text' && statement.text.trim() === '')
}

class Parser {
  private readonly definitions = new Map<string, readonly Statement[]>()
  private loops = 0

  constructor(
    private readonly tokens: Tokens,
    private readonly pipelines: PipelineParser,
  ) {}

  file(name: string): Map<string, readonly Statement[]> {
    const { tokens } = this
    const body: Statement[] = []
    while (tokens.peek().kind !== 'eof') {
      const before = tokens.position
      const first = tokens.next()
      if (first.kind === 'open' && tokens.nextWord().text === 'define') {
        const defined = this.name('define clause')
        tokens.expect('close', 'define clause')
        this.definition(defined, 'define clause', first.start)
        continue
      }
      tokens.position = before
      const item = this.item()
      if (isCloser(item)) tokens.fail(`unexpected {{${item.kind}}}`, item)
      else body.push(item)
    }
    this.define(name, body)
    return this.definitions
  }

  private name(context: string): string {
    return this.tokens.literal(this.tokens.expect('string', context), unquote)
  }

  /** A blank definition never clashes with another, nor replaces it. */
  private define(name: string, body: readonly Statement[]): void {
    if (isBlank(this.definitions.get(name) ?? [])) this.definitions.set(name, body)
    else if (!isBlank(body)) this.tokens.fail(`template: multiple definition of template ${quote(name)}`)
  }

  private definition(name: string, context: string, start: number): void {
    const [variables, loops] = [this.pipelines.variables, this.loops]
    this.pipelines.variables = ['$']
    this.loops = 0
    const [body, closer] = this.list({ start, end: this.tokens.end })
    if (closer.kind !== 'end') this.tokens.fail(`unexpected {{else}} in ${context}`, closer)
    this.define(name, body)
    this.pipelines.variables = variables
    this.loops = loops
  }

  private list(opener: Extent): [Statement[], Closer] {
    const body: Statement[] = []
    while (this.tokens.peek().kind !== 'eof') {
      const item = this.item()
      if (isCloser(item)) return [body, item]
      body.push(item)
    }
    return this.tokens.fail('unexpected EOF', opener)
  }

  private item(): Statement | Closer {
    const token = this.tokens.nextWord()
    if (token.kind === 'text') return { kind: 'text', text: token.text, start: token.start, end: this.tokens.end }
    if (token.kind !== 'open') this.tokens.unexpected(token, 'input')
    this.tokens.action = token
    const item = this.action(token.start)
    this.tokens.action = undefined
    return item
  }

  private action(start: number): Statement | Closer {
    const { tokens } = this
    const word = tokens.nextWord().text
    switch (word) {
      case 'if':
      case 'with':
      case 'range':
        return this.branch(word, start)
      case 'template':
      case 'block':
        return this.invocation(word, start)
      case 'break':
      case 'continue':
        tokens.expect('close', `{{${word}}}`)
        if (this.loops === 0) tokens.fail(`{{${word}}} outside {{range}}`)
        return { kind: word, start, end: tokens.end }
      case 'else':
      case 'end':
        if (word === 'end' || !['if', 'with'].includes(tokens.peekWord().text)) tokens.expect('close', word)
        return { kind: word, start, end: tokens.end }
      default: {
        tokens.position--
        const pipeline = this.pipelines.pipeline('command')
        return { kind: pipeline.variables.length > 0 ? 'assign' : 'print', pipeline, start, end: tokens.end }
      }
    }
  }

  private branch(kind: Branch['kind'], start: number): Branch {
    const { tokens, pipelines } = this
    const scope = pipelines.variables.length
    const pipeline = pipelines.pipeline(kind)
    const extent = { start, end: tokens.end }
    if (kind === 'range') this.loops++
    const [body, closer] = tokens.nested(() => this.list(extent))
    if (kind === 'range') this.loops--
    const otherwise = closer.kind === 'else' ? tokens.nested(() => this.otherwise(kind, closer, extent)) : []
    pipelines.variables.length = scope
    return { kind, pipeline, body, otherwise, ...extent }
  }

  private otherwise(kind: Branch['kind'], closer: Closer, opener: Extent): Statement[] {
    const next = this.tokens.peek()
    if (next.kind === 'keyword' && next.text === kind) {
      this.tokens.next()
      return [this.branch(kind, closer.start)]
    }
    const [body, last] = this.list(opener)
    return last.kind === 'end' ? body : this.tokens.fail('expected end; found {{else}}', last)
  }

  private invocation(keyword: 'template' | 'block', start: number): Invocation {
    const { tokens } = this
    const context = `${keyword} clause`
    const pos = tokens.peekWord().start
    const name = this.name(context)
    const bare = keyword === 'template' && tokens.peekWord().kind === 'close'
    if (bare) tokens.next()
    const pipeline = bare ? undefined : this.pipelines.pipeline(context)
    const { end } = tokens
    if (keyword === 'block') tokens.nested(() => this.definition(name, context, start))
    return { kind: 'template', name, pipeline, pos, start, end }
  }
}
