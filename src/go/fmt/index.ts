import type { Operand } from '../typed.ts'
import { Printer } from './operand.ts'

export { sprintf } from './sprintf.ts'

/** Go's `%v`. */
export function formatValue(operand: Operand): string {
  return typeof operand === 'string' ? operand : new Printer().print(operand, { verb: 'v' })
}

/** Go's `fmt.Sprint`: a space goes between two operands when neither is a string. */
export function sprint(args: readonly Operand[]): string {
  return args
    .map((arg, index) => {
      const spaced = index > 0 && typeof arg !== 'string' && typeof args[index - 1] !== 'string'
      return (spaced ? ' ' : '') + formatValue(arg)
    })
    .join('')
}

export function sprintln(args: readonly Operand[]): string {
  return `${args.map(formatValue).join(' ')}\n`
}
