import type { File } from '../../workspace/workspace.ts'
import { NEEDED_KEYS, removal, type Cut, type Region } from './cut.ts'

// Cuts in text that is read line by line. They need only be likely: a cut that breaks the text fails its trial.

interface Line {
  readonly start: number
  /** After its line break. */
  readonly end: number
  readonly text: string
}

function linesOf({ text, start, end }: Region): Line[] {
  return Array.from(text.slice(start, end).matchAll(/[^\n]*\n|[^\n]+/g), ({ index, 0: line }) => ({
    start: start + index,
    end: start + index + line.length,
    text: line,
  }))
}

/** Each document, with the `---` that starts it. `separator` matches that line. */
export function documentCuts(region: Region, separator: RegExp): Cut[] {
  const starts = linesOf(region).flatMap(({ start, text }, index) => (index === 0 || separator.test(text) ? start : []))
  return starts.map((start, index) => [removal(region.file, start, starts[index + 1] ?? region.end)])
}

/** Each match of a pattern in a whole file. */
export function matchCuts({ name, text }: File, pattern: RegExp): Cut[] {
  return Array.from(text.matchAll(pattern), ({ index, 0: match }) => [removal(name, index, index + match.length)])
}

/** A cut for each stretch but those that start with a needed key. */
function cutsOf({ file }: Region, lines: readonly Line[]): Cut[] {
  return lines
    .filter(({ text }) => !NEEDED_KEYS.has(/^\s*(\w+):/.exec(text)?.[1] ?? ''))
    .map(({ start, end }) => [removal(file, start, end)])
}

export function lineCuts(region: Region): Cut[] {
  return cutsOf(region, linesOf(region))
}

/** Each line at a depth of indentation, with those that it holds. A line that starts with an action has no depth. */
export function indentCuts(region: Region, depth: number): Cut[] | undefined {
  const spans: Line[] = []
  const columns: number[] = []
  for (const { start, end, text } of linesOf(region)) {
    if (/^\s*(?:$|#|\{\{)/.test(text)) continue
    // A list may stand at the column of its key.
    const column = text.search(/\S/) + (/^\s*-\s/.test(text) ? 0.5 : 0)
    while (columns.length > 0 && columns.at(-1)! >= column) columns.pop()
    if (columns.length === depth) spans.push({ start, end, text })
    else if (columns.length > depth) spans.push({ ...spans.pop()!, end })
    columns.push(column)
  }
  return spans.length > 0 ? cutsOf(region, spans) : undefined
}

interface Action {
  readonly start: number
  readonly end: number
  readonly word: string
}

/** The actions of a template. One that has its lines to itself takes them along. */
function actionsOf({ text, start: from, end: to }: Region): Action[] {
  return Array.from(text.slice(from, to).matchAll(/\{\{-?\s*([a-z]*)(?:(?!\{\{).)*?\}\}/gs), (match) => {
    const [start, end] = [from + match.index, from + match.index + match[0].length]
    let [before, after] = [start, end]
    while (text[before - 1] === ' ' || text[before - 1] === '\t') before--
    while (text[after] === ' ' || text[after] === '\r') after++
    const alone = (text[before - 1] ?? '\n') === '\n' && (text[after] ?? '\n') === '\n'
    return { start: alone ? before : start, end: alone ? after + 1 : end, word: match[1]! }
  })
}

const OPENERS = new Set(['if', 'range', 'with', 'define', 'block'])

/** Each action that opens and closes nothing, where it has its lines to itself. */
export function actionCuts(region: Region): Cut[] {
  return actionsOf(region)
    .filter(({ word, end }) => !OPENERS.has(word) && word !== 'else' && word !== 'end' && region.text[end - 1] !== '}')
    .map(({ start, end }) => [removal(region.file, start, end)])
}

/** What stays of an `if`, `range`, `with` or `define`: nothing, its first branch, or its last. */
export type Kept = 'nothing' | 'first' | 'last'

/** Each control structure at a depth of nesting. */
export function blockCuts(region: Region, depth: number, kept: Kept): Cut[] | undefined {
  const open: Action[][] = []
  const cuts: Cut[] = []
  const span = (from: Action, to: Action): Cut[number] => removal(region.file, from.start, to.end)
  for (const action of actionsOf(region)) {
    if (OPENERS.has(action.word)) open.push([action])
    else if (action.word === 'else') open.at(-1)?.push(action)
    else if (action.word === 'end') {
      const heads = open.pop()
      if (heads === undefined || open.length !== depth) continue
      const first = heads[0]!
      if (kept === 'nothing') cuts.push([span(first, action)])
      else if (kept === 'first') cuts.push([span(first, first), span(heads[1] ?? action, action)])
      else cuts.push([span(first, heads.at(-1)!), span(action, action)])
    }
  }
  return cuts.length > 0 ? cuts : undefined
}
