export type Channel = 'stdout' | 'stderr'

/** What the command takes from its process. */
export interface Streams extends Readonly<Record<Channel, (text: string) => void>> {
  readonly stdin: () => AsyncIterable<Uint8Array>
  readonly isInteractive: (channel: Channel) => boolean
  readonly env: Readonly<Record<string, string | undefined>>
}

const COLOURS = { red: 31, green: 32, yellow: 33, cyan: 36, bold: 1, dim: 2 }

export type Colour = keyof typeof COLOURS

/** A piece of a line. Colour is kept apart from text, so that text can never be taken for it. */
export type Span = string | { readonly text: string; readonly colour: Colour }

/** Control characters, and those that reorder or break a line. */
const UNSAFE = /[\p{Cc}\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/gu

/** Text on one line, with each character that a terminal would act on spelled as JSON does. */
export function printable(text: string): string {
  return text.replace(UNSAFE, (character) => {
    const short = JSON.stringify(character).slice(1, -1)
    return short === character ? `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}` : short
  })
}

/** The command's one way to its user. */
export class Terminal {
  readonly streams: Streams

  constructor(streams: Streams) {
    this.streams = streams
  }

  /** Writes lines, whose text may be anyone's. */
  print(channel: Channel, lines: readonly (Span | readonly Span[])[]): void {
    if (lines.length === 0) return
    const { env, isInteractive } = this.streams
    const coloured = isInteractive(channel) && !env.NO_COLOR && env.TERM !== 'dumb'
    const paint = (span: Span): string => {
      if (typeof span === 'string') return printable(span)
      return coloured ? `\x1b[${COLOURS[span.colour]}m${printable(span.text)}\x1b[0m` : printable(span.text)
    }
    this.streams[channel](lines.map((line) => `${[line].flat().map(paint).join('')}\n`).join(''))
  }

  /** Writes YAML untouched. Its writer has escaped the control characters, and the bytes must be the real command's. */
  yaml(text: string): void {
    this.streams.stdout(text)
  }

  note(text: string): void {
    this.print('stderr', [[{ text: 'patchbay: ', colour: 'dim' }, text]])
  }

  error(text: string): void {
    const [first = '', ...rest] = text.split('\n')
    this.print('stderr', [[{ text: 'patchbay: error: ', colour: 'red' }, first], ...rest.map((line) => `  ${line}`)])
  }
}
