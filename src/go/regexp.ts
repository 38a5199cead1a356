import { RE2JS, RE2JSSyntaxException } from 're2js'
import { boundedCache } from './cached.ts'
import { GoError } from './error.ts'
import { countOperations, LimitError } from './limit.ts'
import { own } from './value.ts'

export interface Match {
  /** Offsets into the JavaScript string. */
  readonly start: number
  readonly end: number
  /** The whole match, then each group. A group that took no part is empty. */
  readonly groups: readonly string[]
}

/** Each search for the next match may read the rest of the text. This bounds their sum, in characters. */
const MAX_REREAD = 10_000_000
const INSTRUCTIONS_PER_OPERATION = 32

/** Go's `*regexp.Regexp`. One search takes time linear in the text. */
export class Regexp {
  /** Whether a search may read far past its match. It cannot when nothing repeats but one last character. */
  private readonly readsAhead: boolean

  constructor(private readonly program: RE2JS) {
    this.readsAhead = /[*+]|,\}/.test(program.pattern().replace(/(?<!\))[*+]$/, ''))
  }

  /** The operations that one search may take. It may visit each instruction for each character. */
  costOn(text: string): number {
    return text.length * (0.5 + this.size / INSTRUCTIONS_PER_OPERATION)
  }

  /** The number of instructions. */
  get size(): number {
    return this.program.programSize()
  }

  /** `SubexpNames`: empty for the whole match and for each unnamed group. */
  get groupNames(): string[] {
    const names = Array.from({ length: this.program.groupCount() + 1 }, () => '')
    for (const [name, index] of Object.entries(this.program.namedGroups())) names[index] = name
    return names
  }

  /** `MatchString`. */
  test(text: string): boolean {
    countOperations(this.costOn(text))
    return this.program.test(text)
  }

  /** `FindStringSubmatch`. */
  find(text: string): readonly string[] | undefined {
    return this.findAll(text, 1)[0]?.groups
  }

  /** At most `limit` matches, or all when it is negative. An empty match right after another is not one. */
  findAll(text: string, limit = -1): Match[] {
    countOperations(this.costOn(text))
    const matcher = this.program.matcher(text)
    const matches: Match[] = []
    let reread = 0
    for (let from = 0; from <= text.length && matches.length !== limit && matcher.find(from);) {
      const [start, end] = [matcher.start(), matcher.end()]
      if (this.readsAhead && (reread += text.length - end) > MAX_REREAD) {
        throw new LimitError(`finding every match could read more than Patchbay's limit of ${MAX_REREAD} characters`)
      }
      if (end > start || start !== matches.at(-1)?.end) {
        const groups = Array.from({ length: matcher.groupCount() + 1 }, (_, index) => matcher.group(index) ?? '')
        matches.push({ start, end, groups })
      }
      from = end > start ? end : end + ((text.codePointAt(end) ?? 0) > 0xffff ? 2 : 1)
    }
    return matches
  }

  /** `ReplaceAllString`: `$1`, `${1}`, `$name` and `$$` are expanded, and `$1x` means the group named `1x`. */
  replaceAll(text: string, template: string): string {
    return this.replaceAllWith(text, (match) => this.expand(template, match))
  }

  replaceAllWith(text: string, replacement: (match: Match) => string): string {
    let result = ''
    let from = 0
    for (const match of this.findAll(text)) {
      result += text.slice(from, match.start) + replacement(match)
      from = match.end
    }
    return result + text.slice(from)
  }

  expand(template: string, { groups }: Match): string {
    const reference = /\$(?:\$|\{([\p{L}\p{Nd}_]+)\}|([\p{L}\p{Nd}_]+))/gu
    return template.replace(reference, (_, braced?: string, bare?: string) => {
      const name = braced ?? bare
      if (name === undefined) return '$'
      return groups[/^(0|[1-9]\d*)$/.test(name) ? Number(name) : (own(this.program.namedGroups(), name) ?? -1)] ?? ''
    })
  }

  /** `Split`: at most `limit` parts, or all when it is negative. */
  split(text: string, limit = -1): string[] {
    if (limit === 0) return []
    if (text === '' && this.program.pattern() !== '') return ['']
    const parts: string[] = []
    let [from, lastStart] = [0, 0]
    for (const { start, end } of this.findAll(text, limit)) {
      if (parts.length === limit - 1) break
      if (end !== 0) parts.push(text.slice(from, start))
      ;[from, lastStart] = [end, start]
    }
    return lastStart === text.length ? parts : [...parts, text.slice(from)]
  }
}

const MAX_PATTERN = 100_000
const MAX_CACHED = 256
const compiled = boundedCache<string, Regexp>(MAX_CACHED)

/** `regexp.Compile`. Throws a `GoError` in Go's words. */
export function compile(pattern: string): Regexp {
  let regexp = compiled.get(pattern)
  if (regexp !== undefined) return regexp
  if (pattern.length > MAX_PATTERN) {
    throw new LimitError(`the regular expression is longer than Patchbay's limit of ${MAX_PATTERN} characters`)
  }
  try {
    regexp = new Regexp(RE2JS.compile(pattern))
  } catch (error) {
    if (!(error instanceof RE2JSSyntaxException)) throw error
    throw new GoError(`error parsing regexp: ${error.getDescription()}: \`${error.getPattern() ?? pattern}\``)
  }
  compiled.set(pattern, regexp)
  return regexp
}

export function quoteMeta(text: string): string {
  return text.replace(/[\\.+*?()|[\]{}^$]/g, '\\$&')
}
