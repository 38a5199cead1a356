import type { ScalarNode } from './tree.ts'

const ESCAPE_DIGITS: Readonly<Record<string, number>> = { x: 2, u: 4, U: 8 }

function isSpace(character: string | undefined): boolean {
  return character === ' ' || character === '\n' || character === '\t' || character === '\r'
}

/**
 * The file offset of each character of a scalar's value, and of its end. Indentation and folding only ever change white
 * space, so the other characters of the value and of its source pair up in order.
 */
export function scalarOffsets(text: string, node: ScalarNode): Uint32Array {
  const value = node.source
  const [start, end] = node.range
  const offsets = new Uint32Array(value.length + 1)
  let at = start
  if (node.type.startsWith('BLOCK')) at = text.indexOf('\n', start) + 1 || end
  else if (node.type.startsWith('QUOTE')) at++
  const atEscape = (): boolean => node.type === 'QUOTE_DOUBLE' && text[at] === '\\'
  const atJoinedLine = (): boolean => atEscape() && (text[at + 1] === '\n' || text[at + 1] === '\r')

  for (let index = 0; index < value.length; index++) {
    const character = value[index]
    if (character === '\n') while (at < end && text[at] !== '\n' && isSpace(text[at])) at++
    else if (!isSpace(character)) while (at < end && (isSpace(text[at]) || atJoinedLine())) at++
    offsets[index] = Math.min(at, end)
    if (atEscape() && !atJoinedLine()) {
      const digits = ESCAPE_DIGITS[text[at + 1]!] ?? 0
      if (digits === 8 && value.codePointAt(index)! > 0xffff) offsets[++index] = at
      at += 2 + digits
    } else if (node.type === 'QUOTE_SINGLE' && character === "'") at += 2
    else if (!isSpace(character) || isSpace(text[at])) at++
  }
  offsets[value.length] = Math.min(at, end)
  return offsets
}
