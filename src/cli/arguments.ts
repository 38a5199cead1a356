import { parseArgs } from 'node:util'
import { nearestName } from '../trace/wording.ts'
import { Failure } from './failure.ts'
import type { Flag, FlagName, Flags } from './flags.ts'

const SWITCH_VALUES = new Map([
  ...['true', '1', 'yes'].map((word) => [word, true] as const),
  ...['false', '0', 'no'].map((word) => [word, false] as const),
])

export function suggestion(word: string, known: Iterable<string>, prefix = ''): string {
  const near = nearestName(word, known)
  return near === undefined ? '' : ` Did you mean ${prefix}${near}?`
}

function split(value: string, { separator }: Flag): string[] {
  if (separator === undefined) return [value]
  return value
    .split(new RegExp(`(?<!\\\\)${separator}`))
    .map((part) => part.replaceAll(`\\${separator}`, separator))
    .filter((part) => part !== '')
}

/** What follows a command's name. */
export class Arguments {
  readonly paths: string[] = []
  readonly #values = new Map<string, string[]>()
  readonly #switches = new Map<string, boolean>()

  /** Throws a `Failure` for a flag that is unknown or lacks its value. */
  constructor(words: readonly string[], flags: Flags) {
    const known = new Map(Object.entries(flags))
    const options = Object.fromEntries(
      [...known].map(([name, { short, value }]) => [
        name,
        { type: value === undefined ? ('boolean' as const) : ('string' as const), ...(short && { short }) },
      ]),
    )
    for (const token of parseArgs({ args: [...words], options, strict: false, tokens: true }).tokens) {
      if (token.kind === 'positional') this.paths.push(token.value)
      if (token.kind !== 'option') continue
      const { name, rawName, value, inlineValue } = token
      const flag = known.get(name)
      if (flag === undefined) throw new Failure(`unknown flag ${rawName}.${suggestion(name, known.keys(), '--')}`)
      if (flag.value === undefined) {
        const isOn = SWITCH_VALUES.get(value?.toLowerCase() ?? 'true')
        if (isOn === undefined) throw new Failure(`${rawName} is true or false, and cannot be "${value}".`)
        this.#switches.set(name, isOn)
      } else if (value === undefined || (!inlineValue && /^-./.test(value))) {
        throw new Failure(`${rawName} needs a value: ${rawName} ${flag.value}.`)
      } else this.#values.set(name, [...(this.#values.get(name) ?? []), ...split(value, flag)])
    }
  }

  has(name: FlagName): boolean {
    return this.#switches.get(name) ?? false
  }

  all(name: FlagName): readonly string[] {
    return this.#values.get(name) ?? []
  }

  /** The last value given. An empty one counts as none, as when a script's variable is not set. */
  last(name: FlagName): string | undefined {
    return this.all(name).at(-1) || undefined
  }

  /** Values of the form `KEY=VALUE`. Of two with one key, the last counts. */
  pairs(name: FlagName): Map<string, string> {
    return new Map(
      this.all(name).map((pair) => {
        const at = pair.indexOf('=')
        if (at < 0) throw new Failure(`--${name} takes KEY=VALUE, and "${pair}" has no "=".`)
        return [pair.slice(0, at), pair.slice(at + 1)]
      }),
    )
  }
}
