import { Environment, ParseError, type ASTNode } from '@marcbachmann/cel-js'
import { fromBytes } from '../bytes.ts'
import { MAX_INT64 } from '../numbers.ts'
import type { Library } from './library.ts'
import { spendOnText } from './meter.ts'
import { CompileError, type Expression, type Item, type MacroName } from './syntax.ts'
import { Boxed, DURATION, TIMESTAMP, type CelValue } from './values.ts'

// cel-js reads the text. Checking and evaluation are ours, because its types, overloads and errors are not cel-go's.

/** Both are cel-go's own limits. */
const MAX_LENGTH = 100_000
const MAX_DEPTH = 250

const PARSERS = [false, true].map((enableOptionalTypes) => new Environment({ enableOptionalTypes }))

/** By name and number of arguments: the macro that it is, and how many variables it takes. */
const MACROS = new Map<string, readonly [MacroName, number]>([
  ['all/2', ['all', 1]],
  ['exists/2', ['exists', 1]],
  ['exists_one/2', ['existsOne', 1]],
  ['filter/2', ['filter', 1]],
  ['map/2', ['map', 1]],
  ['map/3', ['map', 1]],
])

const EXTENDED_MACROS = new Map<string, readonly [MacroName, number]>([
  ...MACROS,
  ['all/3', ['all', 2]],
  ['exists/3', ['exists', 2]],
  ['exists_one/3', ['existsOne', 2]],
  ['existsOne/3', ['existsOne', 2]],
  ['transformList/3', ['map', 2]],
  ['transformList/4', ['map', 2]],
  ['transformMap/3', ['transformMap', 2]],
  ['transformMap/4', ['transformMap', 2]],
  ['transformMapEntry/3', ['transformMapEntry', 2]],
  ['transformMapEntry/4', ['transformMapEntry', 2]],
  ['sortBy/2', ['sortBy', 1]],
  ['optMap/2', ['optMap', 1]],
  ['optFlatMap/2', ['optFlatMap', 1]],
])

/** Throws a `CompileError`. */
export function parse(text: string, { overloads, extended }: Library): Expression {
  if (text.length > MAX_LENGTH) {
    throw new CompileError('parse', text, 0, `the expression is longer than ${MAX_LENGTH} characters, the limit`)
  }

  function refuse(node: ASTNode, problem: string): never {
    throw new CompileError('parse', text, node.start, problem)
  }

  function item(first: ASTNode, value: ASTNode, depth: number): Item {
    return { value: convert(value, depth), optional: markBefore(text, first.start, '(') === '?' }
  }

  function convert(node: ASTNode, depth: number): Expression {
    if (depth > MAX_DEPTH) refuse(node, 'max recursion depth exceeded')
    const inner = (child: ASTNode): Expression => convert(child, depth + 1)
    const call = (name: string, at: number, operands: readonly ASTNode[]): Expression => ({
      kind: 'call',
      name,
      at,
      operands: operands.map(inner),
    })
    const after = (child: ASTNode, mark: string): number => text.indexOf(mark, child.end)
    const at = node.start
    switch (node.op) {
      case 'value':
        if (typeof node.args === 'bigint' && node.args > MAX_INT64) refuse(node, 'invalid int literal')
        return { kind: 'literal', at, value: literal(node.args, text.slice(at, node.end)) }
      case 'id':
        return { kind: 'name', at, name: node.args }
      case '.':
      case '.?': {
        const [from, field] = node.args
        const type = [DURATION, TIMESTAMP].find((name) => name === text.slice(at, node.end))
        if (type !== undefined) return { kind: 'literal', at, value: new Boxed('type', type) }
        return { kind: 'select', at: after(from, '.'), from: inner(from), field, optional: node.op === '.?' }
      }
      case '[]':
      case '[?]': {
        const [from, key] = node.args
        return { kind: 'index', at: after(from, '['), from: inner(from), key: inner(key), optional: node.op === '[?]' }
      }
      case 'list':
        return { kind: 'list', at, items: node.args.map((value) => item(value, value, depth + 1)) }
      case 'map':
        return {
          kind: 'map',
          at,
          entries: node.args.map(([key, value]) => ({ key: inner(key), ...item(key, value, depth + 1) })),
        }
      case 'call': {
        const [name, operands] = node.args
        if (name !== 'has' || operands.length !== 1) return call(name, text.indexOf('(', at), operands)
        const select = inner(operands[0]!)
        if (select.kind !== 'select' || select.optional) return refuse(operands[0]!, 'invalid argument to has() macro')
        return { ...select, kind: 'has' }
      }
      case 'rcall': {
        const [name, target, operands] = node.args
        const open = after(target, '(')
        const qualified = target.op === 'id' ? `${target.args}.${name}` : ''
        if (overloads.has(qualified)) return call(qualified, open, operands)
        const [macro, count] = (extended ? EXTENDED_MACROS : MACROS).get(`${name}/${operands.length}`) ?? []
        if (macro === undefined) return call(`.${name}`, open, [target, ...operands])
        const variables = operands
          .slice(0, count)
          .map((variable) =>
            variable.op === 'id' ? variable.args : refuse(variable, 'argument must be a simple name'),
          )
        const [body, filter] = operands.slice(count).map(inner).reverse()
        return { kind: 'macro', at: open, name: macro, range: inner(target), variables, filter, body: body! }
      }
      case '-_':
        if (node.args.args === MAX_INT64 + 1n) return { kind: 'literal', at, value: -node.args.args }
        return call(node.op, at, [node.args])
      case '!_':
        return call(node.op, at, [node.args])
      case '?:':
        return call('_?_:_', after(node.args[0], '?'), node.args)
      default: {
        // cel-go balances a chain of && or ||, so a long one is not deep.
        const step = node.op === '&&' || node.op === '||' ? 0.25 : 1
        const operands = node.args.map((operand) => convert(operand, depth + step))
        return {
          kind: 'call',
          name: node.op === 'in' ? '@in' : `_${node.op}_`,
          at: after(node.args[0], node.op),
          operands,
        }
      }
    }
  }

  return convert(syntaxTree(text, extended), 0)
}

/** cel-js knows neither the `?` of `[?a]` and `{?k: v}` nor the dot of `.5`, so each is masked. The original keeps it. */
function syntaxTree(original: string, extended: boolean): ASTNode {
  for (let text = original; ;) {
    spendOnText(text.length)
    try {
      return PARSERS[Number(extended)]!.parse(text).ast
    } catch (error) {
      if (error instanceof RangeError) throw new CompileError('parse', original, 0, 'max recursion depth exceeded')
      if (!(error instanceof ParseError)) throw error
      const at = error.range?.start ?? 0
      const opensItem = extended && text[at] === '?' && /[[{,]/.test(markBefore(original, at))
      const opensFraction = /^\.\d/.test(text.slice(at, at + 2))
      if (!opensItem && !opensFraction) throw new CompileError('parse', original, at, `Syntax error: ${error.summary}`)
      text = `${text.slice(0, at)}${opensItem ? ' ' : '0'}${text.slice(at + 1)}`
    }
  }
}

function markBefore(text: string, offset: number, ignored = ''): string {
  let at = offset - 1
  while (at >= 0 && ` \t\r\n${ignored}`.includes(text[at]!)) at--
  return text[at] ?? ''
}

function literal(value: Extract<ASTNode, { op: 'value' }>['args'], written: string): CelValue {
  if (written.startsWith('.')) return Number(written)
  if (value instanceof Uint8Array) {
    // cel-js keeps only the low byte of a character that is not escaped.
    return new Boxed('bytes', /^b(["'])([^\\"']*)\1$/i.exec(written)?.[2] ?? fromBytes(value))
  }
  return typeof value === 'object' && value !== null ? new Boxed('uint', value.value) : value
}
