import { fromBytes, sortedKeys } from '../bytes.ts'
import { checkDepth, LimitError } from '../limit.ts'
import { isSlice, Struct, Typed, typeName, type Operand, type OperandMap } from '../typed.ts'
import { pad, type Directive } from './directive.ts'
import { formatScalar } from './scalars.ts'

/** How many characters the widths and precisions of one call may ask for, in all. */
const MAX_PADDING = 2_000_000

/** Prints the operands of one call. */
export class Printer {
  private padding = 0
  /** Go calls no `String` method while it describes a bad verb. */
  private describing = false

  print(operand: Operand, directive: Directive): string {
    if (operand === null && 'vT'.includes(directive.verb)) return pad('<nil>', this.charged(directive))
    if (operand === null) return `%!${directive.verb}(<nil>)`
    if (directive.verb === 'T') return this.value(typeName(operand), { ...directive, verb: 's' }, 0)
    if (directive.verb === 'w' || directive.verb === 'p') return this.badVerb(operand, directive, 0)
    return this.value(operand, directive, 0)
  }

  private charged(directive: Directive): Directive {
    this.padding += (directive.width ?? 0) + (directive.precision ?? 0)
    if (this.padding <= MAX_PADDING) return directive
    throw new LimitError(`the widths in a format add up to more than Patchbay's limit of ${MAX_PADDING} characters`)
  }

  private badVerb(operand: Operand, directive: Directive, depth: number): string {
    this.describing = true
    const text = this.value(operand, { ...directive, verb: 'v' }, depth)
    this.describing = false
    return `%!${directive.verb}(${typeName(operand)}=${text})`
  }

  private value(operand: Operand, directive: Directive, depth: number): string {
    const { verb, goSyntax } = directive
    if (operand === null) return goSyntax ? 'interface {}(nil)' : '<nil>'
    let inner: Operand = operand
    if (operand instanceof Typed) {
      inner = operand.value
      if (operand.text && !goSyntax && !this.describing && 'vsxXq'.includes(verb)) inner = operand.text()
      else if (operand.type === '[]uint8' && isSlice(inner) && 'sxXq'.includes(verb)) {
        inner = fromBytes(Uint8Array.from(inner, (byte) => Number((byte as Typed<bigint>).value)))
      } else if (goSyntax && operand.type.startsWith('uint')) {
        return this.value(inner, { ...directive, verb: 'x', sharp: true }, depth)
      }
    }
    if (typeof inner !== 'object') {
      return formatScalar(inner, this.charged(directive)) ?? this.badVerb(operand, directive, depth)
    }
    checkDepth(depth)
    const type = typeName(operand)
    if (inner === null && goSyntax) return type[0] === '*' ? `(${type})(nil)` : `${type}(nil)`
    if (inner === null) return type[0] === '*' ? '<nil>' : type[0] === '[' ? '[]' : 'map[]'
    const items = isSlice(inner)
      ? inner.map((item) => this.value(item, directive, depth + 1))
      : this.entries(inner as OperandMap, operand instanceof Struct, directive, depth + 1)
    if (goSyntax) return `${type.replace(/^\*/, '&')}{${items.join(', ')}}`
    if (operand instanceof Struct) return `${type[0] === '*' ? '&' : ''}{${items.join(' ')}}`
    return `${isSlice(inner) ? '' : 'map'}[${items.join(' ')}]`
  }

  private entries(map: OperandMap, isStruct: boolean, directive: Directive, depth: number): string[] {
    const named = directive.goSyntax || directive.fieldNames
    return (isStruct ? Object.keys(map) : sortedKeys(map)).map((key) => {
      const label = isStruct ? (named ? `${key}:` : '') : `${this.value(key, directive, depth)}:`
      return label + this.value(map[key]!, directive, depth)
    })
  }
}
