import type { ParsedDocument } from './tree.ts'

// What the reader refuses, so that no text takes it long or fills the memory.

export const MAX_NESTING = 200
/** Words, line breaks, and the marks `, : [ ] { } " '`. A line such as `name: web` has four. */
const MAX_TOKENS = 500_000
/** How much the aliases of one file may repeat, as a `Ruler` measures it. */
export const MAX_ALIASED_SIZE = 4_000_000

export const TOO_DEEP = `This value is nested more than ${MAX_NESTING} levels deep, the limit.`
export const TOO_MANY_TOKENS = `Here the YAML grows past ${MAX_TOKENS} words, marks and lines, the limit.`

/** Where some texts pass `MAX_TOKENS` between them, if they do. */
export function excessIn(texts: readonly string[]): { readonly index: number; readonly offset: number } | undefined {
  if (texts.reduce((sum, text) => sum + text.length, 0) <= MAX_TOKENS) return undefined
  let count = 0
  for (const [index, text] of texts.entries()) {
    const token = /[^ \t\r\n,:[\]{}"']+|\r?\n|[^ \t]/g
    while (token.test(text)) if (++count > MAX_TOKENS) return { index, offset: token.lastIndex - 1 }
  }
  return undefined
}

/** What a parser gives for a text that is past a limit. */
export function exhausted(message: string, start: number): ParsedDocument[] {
  return [{ contents: null, error: { code: 'RESOURCE_EXHAUSTION', message, start, end: start } }]
}
