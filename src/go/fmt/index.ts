import { Typed, type Operand } from '../typed.ts'
import { Printer } from './operand.ts'

export { sprintf } from './sprintf.ts'

/** Go's `%v`. */
export function formatValue(operand: Operand): string {
  return typeof operand === 'string' ? operand : new Printer().print(operand, { verb: 'v' })
}

function isText(arg: Operand | undefined): boolean {
  return typeof (arg instanceof Typed ? arg.value : arg) === 'string'
}

/** Go's `fmt.Sprint`: a space goes between two operands when neither is a string. */
export function sprint(args: readonly Operand[]): string {
  return args
    .map((arg, index) => {
      const spaced = index > 0 && !isText(arg) && !isText(args[index - 1])
      return (spaced ? ' ' : '') + formatValue(arg)
    })
    .join('')
}

export function sprintln(args: readonly Operand[]): string {
  return `${args.map(formatValue).join(' ')}\n`
}
