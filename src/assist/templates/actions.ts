import type { Delimiters } from '../../go/template/lex.ts'

// The engine's own lexer stops at the first fault, and the action that is being typed always has one.

export interface Word {
  readonly text: string
  readonly start: number
}

export interface Action {
  /** With its delimiters. */
  readonly start: number
  readonly end: number
  /** A comment has none. */
  readonly words: readonly Word[] | undefined
  readonly isClosed: boolean
}

const WORD = /"(?:[^"\\\n]|\\.)*"?|`[^`]*`?|:=|[$.][\p{L}\d_.]*|-?[\p{L}\d_][\p{L}\d_.]*|[^]/uy

function readAction(text: string, start: number, { left, right }: Delimiters): Action {
  let at = start + left.length
  if (/^(?:- )?\/\*/.test(text.slice(at, at + 4))) {
    const close = text.indexOf('*/', at)
    const end = close < 0 ? -1 : text.indexOf(right, close)
    return { start, end: end < 0 ? text.length : end + right.length, words: undefined, isClosed: end >= 0 }
  }
  const words: Word[] = []
  while (at < text.length && !text.startsWith(left, at)) {
    if (text.startsWith(right, at)) return { start, end: at + right.length, words, isClosed: true }
    WORD.lastIndex = at
    const word = WORD.exec(text)![0]
    if (word !== '-' && word.trim() !== '') words.push({ text: word, start: at })
    at += word.length
  }
  return { start, end: at, words, isClosed: false }
}

/** The actions of a template. One that is not closed ends where the next begins. */
export function actionsOf(text: string, { left, right }: Delimiters): Action[] {
  // Go takes an empty delimiter for the usual one.
  const delimiters = { left: left || '{{', right: right || '}}' }
  const actions: Action[] = []
  for (let at = text.indexOf(delimiters.left); at >= 0; at = text.indexOf(delimiters.left, actions.at(-1)!.end)) {
    actions.push(readAction(text, at, delimiters))
  }
  return actions
}

/**
 * The YAML that a template prints, roughly, and of the same length. An action that begins a line is blanked, and any
 * other becomes a word.
 */
export function withoutActions(text: string, actions: readonly Action[]): string {
  let [result, startsLine] = ['', true]
  for (const { start, end } of actions) {
    const between = text.slice(result.length, start)
    const lastLine = between.slice(between.lastIndexOf('\n') + 1)
    startsLine = lastLine.trim() === '' && (startsLine || lastLine !== between)
    result += between + text.slice(start, end).replace(/[^\n]/g, startsLine ? ' ' : '_')
  }
  return result + text.slice(result.length)
}
