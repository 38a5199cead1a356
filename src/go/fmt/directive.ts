/** One `%…` of a format, parsed. */
export interface Directive {
  readonly verb: string
  readonly plus?: boolean
  readonly minus?: boolean
  readonly sharp?: boolean
  readonly space?: boolean
  readonly zero?: boolean
  readonly width?: number | undefined
  readonly precision?: number | undefined
  /** `%#v`. */
  readonly goSyntax?: boolean
  /** `%+v`. */
  readonly fieldNames?: boolean
}

/** Fills the directive's width, which counts characters. */
export function pad(text: string, { width, minus, zero }: Directive): string {
  if (!width) return text
  const filler = (zero && !minus ? '0' : ' ').repeat(Math.max(width - Array.from(text).length, 0))
  return minus ? text + filler : filler + text
}

export function padWithSpaces(text: string, directive: Directive): string {
  return pad(text, { ...directive, zero: false })
}
