import { GoError } from '../error.ts'
import type { Library, Overload } from './library.ts'
import { conversionError } from './library/time.ts'
import { contentOf, decide, runMacro } from './macros.ts'
import { spend, spendOnText } from './meter.ts'
import type { Expression, Item } from './syntax.ts'
import { isVariable } from './types.ts'
import {
  Boxed,
  DURATION,
  isCelList,
  isCelMap,
  isOptional,
  keyOf,
  Message,
  noSuchOverload,
  numberOf,
  optional,
  typeName,
  type CelValue,
  type MapKey,
} from './values.ts'

export type Variables = (name: string) => CelValue | undefined

/** The value of a checked expression. Throws a `GoError` in cel-go's words. */
export function evaluate(node: Expression, variables: Variables, library: Library): CelValue {
  spend(1)
  const value = (child: Expression): CelValue => evaluate(child, variables, library)
  const item = ({ value: child, optional: mayLack }: Item): CelValue | undefined =>
    mayLack ? contentOf(value(child)) : value(child)
  switch (node.kind) {
    case 'literal':
      return node.value
    case 'name': {
      const found = variables(node.name)
      return found === undefined ? new Boxed('type', node.name) : found
    }
    case 'has': {
      const from = value(node.from)
      const map = isOptional(from) ? from.value : from
      return map instanceof Message ? map.present.has(node.field) : isCelMap(map) && map.has(node.field)
    }
    case 'select':
      return access(value(node.from), node.field, node.optional)
    case 'index':
      return access(value(node.from), value(node.key), node.optional)
    case 'call':
      return call(node.name, node.operands, value, library)
    case 'list':
      return node.items.map(item).filter((each) => each !== undefined)
    case 'map': {
      const map = new Map<MapKey, CelValue>()
      for (const entry of node.entries) {
        const [key, each] = [checkedKey(value(entry.key)), item(entry)]
        if (each !== undefined) map.set(key, each)
      }
      return map
    }
    case 'macro':
      return runMacro(node, value(node.range), (child, bound) => {
        const scope: Variables = (name) => {
          const index = node.variables.indexOf(name)
          return index < 0 ? variables(name) : bound[index]
        }
        return evaluate(child, scope, library)
      })
  }
}

/** Logic, the conditional and an optional's fallbacks evaluate only the operands that they need. */
function call(
  name: string,
  operands: readonly Expression[],
  value: (node: Expression) => CelValue,
  library: Library,
): CelValue {
  if (name === '_&&_' || name === '_||_') return decide(name === '_||_', operands, value)
  if (name === '_?_:_') {
    const condition = value(operands[0]!)
    return typeof condition === 'boolean' ? value(operands[condition ? 1 : 2]!) : noSuchOverload()
  }
  if (name === '.or' || name === '.orValue') {
    const content = contentOf(value(operands[0]!))
    return content === undefined ? value(operands[1]!) : name === '.or' ? optional(content) : content
  }
  const values = operands.map(value)
  const overloads = library.overloads.get(name)!
  // Numbers of different types are ordered at run time, even where the checker would not allow it.
  const mixed = /^_[<>]/.test(name) && values.every((each) => numberOf(each) !== undefined)
  const overload = mixed ? overloads[0] : overloads.find((each) => accepts(each, values))
  if (overload === undefined) throw noOverload(name, overloads, values)
  for (const each of values) if (typeof each === 'string') spendOnText(each.length)
  const result = overload.run(...values)
  if (isCelList(result)) spend(result.length / 10)
  return result
}

function accepts({ parameters }: Overload, values: readonly CelValue[]): boolean {
  return (
    parameters.length === values.length &&
    parameters.every((type, index) => isVariable(type) || type.name === 'dyn' || type.name === typeName(values[index]!))
  )
}

function noOverload(name: string, overloads: readonly Overload[], values: readonly CelValue[]): GoError {
  const shown = name.replace(/^\./, '')
  const types = values.map(typeName)
  const known = overloads.some(({ parameters }) => parameters[0]?.name === types[0])
  if (/^(?:[!-]_|matches|contains|startsWith|endsWith)$/.test(shown)) return new GoError('no such overload')
  if (name === 'duration' && types[0] === 'int') return conversionError('int', DURATION)
  const byTrait = /^[_@]|^size$/.test(shown)
  if (!byTrait) return new GoError(`no such overload: ${shown}(${types.join(', ')})`)
  return new GoError(known || name === '@in' ? 'no such overload' : `no such overload: ${shown}`)
}

/** Once one step of a path is optional, so are the steps after it. */
function access(from: CelValue, key: CelValue, mayLack: boolean): CelValue {
  const container = isOptional(from) ? from.value : from
  if (container === undefined) return from
  const index = keyOf(key)
  let found: CelValue | undefined
  if (isCelMap(container)) found = index === undefined ? undefined : container.get(index)
  else if (isCelList(container)) {
    if (typeof key === 'number' && index === undefined) throw new GoError(`unsupported index value ${key} in list`)
    if (typeof index !== 'bigint') throw new GoError(`unsupported index type '${typeName(key)}' in list`)
    found = container[Number(index)]
  }
  if (mayLack || isOptional(from)) {
    return optional(container instanceof Message && !container.present.has(index ?? '') ? undefined : found)
  }
  if (found !== undefined) return found
  const shown = index ?? (typeof key === 'number' ? key : typeName(key))
  throw new GoError(isCelList(container) ? `index out of bounds: ${shown}` : `no such key: ${shown}`)
}

function checkedKey(value: CelValue): MapKey {
  const key = keyOf(value)
  if (key === undefined) throw new GoError(`unsupported key type: ${typeName(value)}`)
  return key
}
