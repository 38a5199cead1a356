import type { Splice } from '../../kube/yaml/parse.ts'
import type { Diagnostic, Fix } from '../../trace/diagnostic.ts'
import type { SourceRange } from '../../trace/source.ts'

/** A file on its way to being YAML. `text` keeps the length and the lines of the user's, so its offsets are theirs. */
export interface Draft {
  readonly name: string
  readonly text: string
  readonly notes: readonly Diagnostic[]
}

export function rangeIn({ name }: Pick<Draft, 'name'>, start: number, end: number): SourceRange {
  return { file: name, start, end }
}

export function fixFrom(file: Pick<Draft, 'name'>, title: string, splices: readonly Splice[]): Fix {
  return { title, edits: splices.map(({ start, end, text }) => ({ range: rangeIn(file, start, end), text })) }
}

/** A splice for each match of a global pattern. */
export function splicesAt(text: string, pattern: RegExp, replace: (found: string) => string): Splice[] {
  return Array.from(text.matchAll(pattern), ({ index, 0: found }) => ({
    start: index,
    end: index + found.length,
    text: replace(found),
  }))
}
