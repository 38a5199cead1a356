import type { Library } from './library.ts'
import { spend } from './meter.ts'
import { CompileError, type Expression, type Item, type Macro } from './syntax.ts'
import { BOOL, DYN, fits, join, named, spellType, substitute, type Type } from './types.ts'
import { OPTIONAL, typeName } from './values.ts'

export type Declarations = ReadonlyMap<string, Type>

const TYPE_NAMES = new Set(['bool', 'int', 'uint', 'double', 'string', 'bytes', 'list', 'map', 'null_type', 'type'])

const STRING = named('string')
const INT = named('int')

/** Works out an expression's type as cel-go's checker does, and notes the variables that it uses. */
export class Checker {
  readonly used = new Set<string>()
  private readonly text: string
  private readonly library: Library
  private readonly globals: Declarations

  constructor(text: string, library: Library, globals: Declarations) {
    this.text = text
    this.library = library
    this.globals = globals
  }

  /** Throws a `CompileError`. */
  typeOf(node: Expression, locals: Declarations = new Map()): Type {
    spend(1)
    switch (node.kind) {
      case 'literal':
        return named(typeName(node.value))
      case 'name':
        if (!locals.has(node.name)) this.used.add(node.name)
        return (
          locals.get(node.name) ??
          this.globals.get(node.name) ??
          (TYPE_NAMES.has(node.name) ? named('type') : this.undeclared(node, node.name))
        )
      case 'has':
        this.field(node, unwrapped(this.typeOf(node.from, locals)), node.field)
        return BOOL
      case 'select':
      case 'index': {
        const from = this.typeOf(node.from, locals)
        const found =
          node.kind === 'select'
            ? this.field(node, unwrapped(from), node.field)
            : this.call(node, '_[_]', [unwrapped(from), this.typeOf(node.key, locals)])
        return node.optional || from.name === OPTIONAL ? named(OPTIONAL, found) : found
      }
      case 'call':
        return this.call(
          node,
          node.name,
          node.operands.map((operand) => this.typeOf(operand, locals)),
        )
      case 'list':
        return named('list', this.itemType(node.items, locals))
      case 'map': {
        const keys = node.entries.map(({ key }) => this.typeOf(key, locals))
        return named('map', common(keys), this.itemType(node.entries, locals))
      }
      case 'macro':
        return this.macro(node, locals)
    }
  }

  private refuse({ at }: Expression, problem: string): never {
    throw new CompileError('check', this.text, at, problem)
  }

  private undeclared(node: Expression, name: string): never {
    return this.refuse(node, `undeclared reference to '${name}' (in container '')`)
  }

  private itemType(items: readonly Item[], locals: Declarations): Type {
    return common(
      items.map(({ value, optional }) => (optional ? this.content(value, locals) : this.typeOf(value, locals))),
    )
  }

  /** The type inside an expression that must be an optional. */
  private content(node: Expression, locals: Declarations): Type {
    return this.call(node, '.value', [this.typeOf(node, locals)])
  }

  private field(node: Expression, from: Type, name: string): Type {
    if (from.field !== undefined) return from.field(name) ?? this.refuse(node, `undefined field '${name}'`)
    if (from.name === 'map' || from.name === 'dyn') return from.parameters[1] ?? DYN
    return this.refuse(node, `type '${spellType(from)}' does not support field selection`)
  }

  private call(node: Expression, name: string, operands: readonly Type[]): Type {
    const shown = name.replace(/^\./, '')
    const overloads = this.library.overloads.get(name) ?? []
    const other = name === shown ? `.${name}` : shown
    if (overloads.length === 0 && !this.library.overloads.has(other)) this.undeclared(node, shown)
    const results = overloads.flatMap(({ parameters, result }) => {
      const bound = new Map<string, Type>()
      const fit =
        parameters.length === operands.length && parameters.every((type, at) => fits(type, operands[at]!, bound))
      return fit ? [substitute(result, bound)] : []
    })
    if (results.length > 0) return common(results)
    const types = operands.map(spellType)
    const receiver = name === shown ? '' : `${types.shift()}.`
    return this.refuse(node, `found no matching overload for '${shown}' applied to '${receiver}(${types.join(', ')})'`)
  }

  private macro(node: Expression & Macro, outer: Declarations): Type {
    const [first, second] = this.variableTypes(node, outer)
    const locals = new Map(outer)
    node.variables.forEach((variable, index) => locals.set(variable, index === 0 ? first : second))
    const body = this.typeOf(node.body, locals)
    if (node.filter !== undefined) this.call(node, '_?_:_', [this.typeOf(node.filter, locals), DYN, DYN])
    switch (node.name) {
      case 'all':
      case 'exists':
        return this.call(node, node.name === 'all' ? '_&&_' : '_||_', [BOOL, body])
      case 'existsOne':
      case 'filter':
        this.call(node, '_?_:_', [body, DYN, DYN])
        return node.name === 'filter' ? named('list', first) : BOOL
      case 'map':
      case 'sortBy':
        return named('list', node.name === 'map' ? body : first)
      case 'transformMap':
        return named('map', first, body)
      case 'optMap':
        return named(OPTIONAL, body)
      case 'transformMapEntry':
      case 'optFlatMap':
        return body
    }
  }

  private variableTypes({ name, range, variables }: Macro, locals: Declarations): [Type, Type] {
    if (name === 'optMap' || name === 'optFlatMap') return [this.content(range, locals), DYN]
    const type = this.typeOf(range, locals)
    const [first = DYN, second = DYN] = type.parameters
    if (type.name === 'list' && variables.length === 2) return [INT, first]
    if (['list', 'map', 'dyn'].includes(type.name)) return [first, second]
    const problem = 'cannot be range of a comprehension (must be list, map, or dynamic)'
    return this.refuse(range, `expression of type '${spellType(type)}' ${problem}`)
  }
}

/** A JSON object of which nothing is known. */
export const STRUCT = named('map', STRING, DYN)

function unwrapped(type: Type): Type {
  return type.name === OPTIONAL ? (type.parameters[0] ?? DYN) : type
}

function common(types: readonly Type[]): Type {
  return types.reduce((a, b) => join(a, b) ?? DYN, types[0] ?? DYN)
}
