import { Typed, typeName, type Operand } from '../typed.ts'
import type { Directive } from './directive.ts'
import { Printer } from './operand.ts'

/** Go stops reading a width or an index once it is past this. */
const MAX_NUMBER = 1_000_000

/** Go's `fmt.Sprintf`. Faults are printed as Go prints them; only a `LimitError` is thrown. */
export function sprintf(format: string, args: readonly Operand[]): string {
  return new Formatter(format, args).run()
}

class Formatter {
  private readonly printer = new Printer()
  private output = ''
  private at = 0
  private next = 0
  /** Once a format has used an `[n]`, unused arguments are not reported. */
  private indexed = false
  private badIndex = false

  constructor(
    private readonly format: string,
    private readonly args: readonly Operand[],
  ) {}

  run(): string {
    while (this.at < this.format.length) {
      this.output += this.take(/[^%]*/y)
      if (this.take(/%/y) === '') break
      const directive = this.directive()
      this.output += this.apply(directive)
    }
    if (this.indexed || this.next >= this.args.length) return this.output
    const extra = this.args
      .slice(this.next)
      .map((arg) => (arg === null ? '<nil>' : `${typeName(arg)}=${this.printer.print(arg, { verb: 'v' })}`))
    return `${this.output}%!(EXTRA ${extra.join(', ')})`
  }

  private take(pattern: RegExp): string {
    pattern.lastIndex = this.at
    const found = pattern.exec(this.format)?.[0] ?? ''
    this.at += found.length
    return found
  }

  private apply(directive: Directive): string {
    const { verb } = directive
    if (verb === '') return '%!(NOVERB)'
    if (verb === '%') return '%'
    if (this.badIndex) return `%!${verb}(BADINDEX)`
    if (this.next >= this.args.length) return `%!${verb}(MISSING)`
    return this.printer.print(this.args[this.next++]!, directive)
  }

  private directive(): Directive {
    this.badIndex = false
    const flags = this.take(/[-+# 0]*/y)
    let afterIndex = this.index()
    let width: number | undefined
    let precision: number | undefined
    if (this.take(/\*/y)) {
      width = this.starArgument()
      if (width === undefined) this.output += '%!(BADWIDTH)'
      afterIndex = false
    } else {
      width = this.number()
      if (afterIndex && width !== undefined) this.badIndex = true
    }
    if (this.take(/\.(?!$)/y)) {
      if (afterIndex) this.badIndex = true
      afterIndex = this.index()
      if (this.take(/\*/y)) {
        precision = this.starArgument()
        if (precision !== undefined && precision < 0) precision = undefined
        if (precision === undefined) this.output += '%!(BADPREC)'
        afterIndex = false
      } else precision = this.number() ?? 0
    }
    if (!afterIndex) this.index()
    return withFlags(this.take(/./suy), flags, width, precision)
  }

  private number(): number | undefined {
    const digits = this.take(/\d*/y)
    if (Number(digits.slice(0, -1)) <= MAX_NUMBER) return digits === '' ? undefined : Number(digits)
    this.at = this.format.length
    return undefined
  }

  /** Reads an `[n]`, and says whether it was well formed. */
  private index(): boolean {
    const text = this.take(/\[(?:(?!\]$)[^\]]*\])?/y)
    if (text === '') return false
    this.indexed = true
    const wellFormed = /^\[\d+\]$/.test(text) && Number(text.slice(1, -2)) <= MAX_NUMBER
    const position = Number(text.slice(1, -1))
    if (wellFormed && position >= 1 && position <= this.args.length) this.next = position - 1
    else this.badIndex = true
    return wellFormed
  }

  private starArgument(): number | undefined {
    if (this.next >= this.args.length) return undefined
    const arg = this.args[this.next++]
    const value = arg instanceof Typed ? (arg.value as Operand) : arg
    return typeof value === 'bigint' && Math.abs(Number(value)) <= MAX_NUMBER ? Number(value) : undefined
  }
}

function withFlags(verb: string, flags: string, width: number | undefined, precision: number | undefined): Directive {
  const general = verb === 'v' || verb === 'w'
  return {
    verb,
    width: width === undefined ? undefined : Math.abs(width),
    precision,
    minus: flags.includes('-') || (width ?? 0) < 0,
    zero: flags.includes('0'),
    space: flags.includes(' '),
    plus: !general && flags.includes('+'),
    sharp: !general && flags.includes('#'),
    fieldNames: general && flags.includes('+'),
    goSyntax: general && flags.includes('#'),
  }
}
