import { byteLength, fromBytes, runes, sliceBytes, toBytes } from '../bytes.ts'
import { isSpace, toLower, toUpper } from '../strings.ts'
import type { Budget } from '../template/budget.ts'
import { fn, type Functions, type TemplateFunction } from '../template/function.ts'
import { joinWithin } from './strings.ts'

/** A function that looks at its text a character at a time, and pays for that. */
function byCharacter(convert: (text: string) => string): TemplateFunction {
  return fn('text string', (text, { budget }) => {
    budget.spend(text.length)
    return convert(text)
  })
}

/** `nospace` and `initials` take each byte for a character, which garbles all but ASCII. */
function bytesAsCharacters(text: string): string {
  return Array.from(toBytes(text), (byte) => String.fromCharCode(byte)).join('')
}

function nospace(text: string): string {
  const bytes = bytesAsCharacters(text)
  return isSpace(bytes) ? bytes.replace(/\p{White_Space}/gu, '') : text
}

function abbreviate(text: string, wantedOffset: number, width: number): string {
  const length = byteLength(text)
  if (length <= width) return text
  const room = width - 3
  const offset = Math.min(wantedOffset, length - room)
  if (offset <= 4) return `${sliceBytes(text, 0, room)}...`
  const rest = sliceBytes(text, offset)
  return `...${offset + room < length ? abbreviate(rest, 0, room) : rest}`
}

function wrap(text: string, wanted: number, lineBreak: string, splitsWords: boolean, budget: Budget): string {
  const [bytes, width, space] = [toBytes(text), Math.max(wanted, 1), 0x20]
  const lines: string[] = []
  let at = 0
  while (bytes.length - at > width) {
    budget.spend(2)
    if (bytes[at] === space) {
      at++
      continue
    }
    const gap = bytes.subarray(at, at + width + 1).lastIndexOf(space)
    const end = gap >= 0 ? at + gap : splitsWords ? at + width : bytes.indexOf(space, at + width)
    if (end < 0) break
    lines.push(fromBytes(bytes.subarray(at, end)))
    at = gap < 0 && splitsWords ? end : end + 1
  }
  return joinWithin(budget, [...lines, fromBytes(bytes.subarray(at))], lineBreak || '\n')
}

const CONNECTOR = String.raw`[-_\p{White_Space}]`
/** A letter, but for the Chinese characters, which have no case. */
const LETTER = String.raw`(?:(?![\u3400-\u4d85\u4e00-\u9fcc\u{20000}-\u{2b81d}])\p{L})`
const SMALL = String.raw`(?:(?!\p{Lu})${LETTER})`
const WORD_KINDS = ['connector', 'punctuation', 'capital', 'small', 'number', 'other'] as const
const WORD = new RegExp(
  [
    `(${CONNECTOR}+)`,
    String.raw`(\p{P}+)`,
    String.raw`(\p{Lu}${SMALL}+|\p{Lu}+(?!${SMALL}))`,
    `(${SMALL}+)`,
    String.raw`(\p{N}+)`,
    String.raw`((?:(?!${CONNECTOR}|${LETTER}|[\p{N}\p{P}]).)+)`,
  ].join('|'),
  'gsu',
)

/** Lower case, with a connector between words. A number starts a word when small letters follow it: `http_2xx`. */
function delimit(text: string, connector: string): string {
  const words = Array.from(text.matchAll(WORD), (match) => ({
    text: match[0],
    kind: WORD_KINDS[match.slice(1).findIndex(Boolean)]!,
  }))
  let inNumber = false
  const parts = words.map(({ text: word, kind }, index) => {
    const before = words[index - 1]?.kind ?? 'punctuation'
    const continues = inNumber && (kind === 'small' || kind === 'number')
    const afterWord = before !== 'connector' && before !== 'punctuation'
    const trails = kind === 'number' && afterWord && !continues && words[index + 1]?.kind !== 'small'
    inNumber = continues || (kind === 'number' && !trails)
    if (kind === 'connector') return connector.repeat(runes(word).length)
    const separated = afterWord && kind !== 'punctuation' && !continues && !trails
    return (separated ? connector : '') + (kind === 'capital' ? toLower(word) : word)
  })
  return parts.join('')
}

/** Drops one connector before each word but the first. A word's opening run of capitals keeps only its first. */
function pascalCase(text: string): string {
  const word = new RegExp(`(${CONNECTOR}*)((?:(?!${CONNECTOR}).)*)`, 'gsu')
  return text.replace(word, (whole, connectors: string, letters: string, offset: number) => {
    if (letters === '') return offset === 0 ? whole + whole.slice(-1) : whole
    const capitalised = letters.replace(/^\p{Lu}+/u, toLower).replace(/^./su, toUpper)
    return (offset === 0 ? connectors : connectors.slice(0, -1)) + capitalised
  })
}

export const words: Functions = {
  title: byCharacter((text) => text.replace(/(?<![\w\u0080-\u{10ffff}])\p{L}|(?<=\p{White_Space})\p{L}/gu, toUpper)),
  untitle: byCharacter((text) => text.replace(/(?<!\P{White_Space})\p{L}/gu, toLower)),
  swapcase: byCharacter((text) =>
    text.replace(/\p{L}/gu, (char) => (/\p{Ll}/u.test(char) ? toUpper(char) : toLower(char))),
  ),
  nospace: byCharacter(nospace),
  initials: byCharacter((text) =>
    (bytesAsCharacters(text).match(/(?<!\P{White_Space})\P{White_Space}/gu) ?? []).join(''),
  ),
  snakecase: byCharacter((text) => delimit(text, '_')),
  kebabcase: byCharacter((text) => delimit(text, '-')),
  camelcase: byCharacter(pascalCase),
  abbrev: fn('width int, text string', (width, text) => (width < 4 ? text : abbreviate(text, 0, width))),
  abbrevboth: fn('left int, width int, text string', (left, width, text) =>
    width < (left > 0 ? 7 : 4) ? text : abbreviate(text, left, width),
  ),
  wrap: fn('width int, text string', (width, text, { budget }) => wrap(text, width, '\n', false, budget)),
  wrapWith: fn('width int, lineBreak string, text string', (width, lineBreak, text, { budget }) =>
    wrap(text, width, lineBreak, true, budget),
  ),
}
