import { isList, isMap, type Value } from '../go/value.ts'

// What the messages of findings, the page and the command share.

const LONGEST_SHOWN = 80
const LONGEST_NAME = 100

/** The edits between two words, where a swap of neighbours counts as one. */
function distance(a: string, b: string): number {
  let [older, previous] = [[] as number[], Array.from({ length: b.length + 1 }, (_, index) => index)]
  for (let row = 1; row <= a.length; row++) {
    const current = [row]
    for (let column = 1; column <= b.length; column++) {
      const substitution = previous[column - 1]! + (a[row - 1] === b[column - 1] ? 0 : 1)
      const swapped = row > 1 && a[row - 1] === b[column - 2] && a[row - 2] === b[column - 1]
      const swap = swapped ? older[column - 2]! + 1 : Infinity
      current.push(Math.min(substitution, swap, previous[column]! + 1, current[column - 1]! + 1))
    }
    ;[older, previous] = [previous, current]
  }
  return previous[b.length]!
}

function fold(name: string): string {
  return name.toLowerCase().replace(/[-_]/g, '')
}

/** The candidate that `name` is likely a slip for. Case, dashes and underscores are free; a short name allows no more. */
export function nearestName(name: string, candidates: Iterable<string>): string | undefined {
  const folded = fold(name)
  if (folded.length > LONGEST_NAME) return undefined
  let [best, least]: [string | undefined, number] = [undefined, Math.min(Math.floor(folded.length / 4), 2) + 1]
  for (const candidate of candidates) {
    const other = fold(candidate)
    if (candidate === name || Math.abs(other.length - folded.length) >= least) continue
    const edits = distance(folded, other)
    if (edits < least) [best, least] = [candidate, edits]
  }
  return best
}

function spell(value: Value, room: number): string {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, room))
  if (!isList(value) && !isMap(value)) return String(value)
  let text = ''
  for (const [key, item] of Object.entries(value)) {
    if (text.length > room || room < 0) break
    text += `${text === '' ? '' : ', '}${isList(value) ? '' : `${key}: `}${spell(item, room - text.length - 1)}`
  }
  return isList(value) ? `[${text}]` : `{${text}}`
}

/** A value on one short line. Strings are in quotes, so that their type shows. */
export function showValue(value: Value, room = LONGEST_SHOWN): string {
  const text = spell(value, room)
  return text.length > room ? `${text.slice(0, room - 1)}…` : text
}

/** "a, b and c", cut short after `most`. */
export function listNames(names: readonly string[], joiner: 'and' | 'or' = 'and', most = 6): string {
  const shown = names.length > most ? [...names.slice(0, most - 1), `${names.length - most + 1} more`] : names
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} ${joiner} ${shown.at(-1)}`
}

/** "1 round", "3 rounds". */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`
}

/** "a Bucket", "an Object", "an EIP". A name that starts with two capitals is read letter by letter. */
export function withArticle(noun: string): string {
  const startsWithVowel = /^[A-Z]{2}/.test(noun) ? /^[AEFHILMNORSX]/ : /^(?!us[ae]|uni)[aeiou]/i
  return `${startsWithVowel.test(noun) ? 'an' : 'a'} ${noun}`
}
