import type { Find } from './finds.ts'

/** The `count`th stand-in of a kind. It has the shape of the value, so that YAML, schemas and patterns read it alike. */
export function standIn({ kind, value }: Pick<Find, 'kind' | 'value'>, count: number): string {
  if (kind === 'secret' || kind === 'credential') return `redacted-${count}`
  if (kind === 'word') return `word${count}`
  if (kind === 'host')
    return /^[\d.]+$/.test(value) ? `198.18.${count % 256}.${count >> 8}` : `host${count}.example.com`
  const digits = String(count).padStart(10, '0')
  // YAML reads digits after a zero as octal, unless there is an 8 or a 9 among them.
  if (/^\d+$/.test(value)) return `${value[0] === '0' ? '0' : '1'}${/^0[0-7]+$/.test(value) ? '1' : '9'}${digits}`
  return /^[\da-f-]{36}$/i.test(value) ? `00000000-0000-4000-8000-00${digits}` : `project-${count}`
}

/** A stand-in for a word, in the case that the word has here, so that a kind and its plural still agree. */
export function inCaseOf(word: string, replacement: string): string {
  if (word === word.toLowerCase()) return replacement
  if (word === word.toUpperCase()) return replacement.toUpperCase()
  return word[0] === word[0]!.toLowerCase() ? replacement : replacement[0]!.toUpperCase() + replacement.slice(1)
}
