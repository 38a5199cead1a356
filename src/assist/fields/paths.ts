import { spellPath, type Path } from '../../go/path.ts'
import { recovering } from '../../go/template/function.ts'
import { isList } from '../../go/value.ts'
import { parseFieldPath } from '../../kube/fieldpath.ts'
import { EXTERNAL_NAME } from '../../kube/object.ts'
import { dataSuggestion, describeData, type Completion, type Hover, type Suggestion } from '../answers.ts'
import type { Question } from '../question.ts'
import { childOf, declaredKeys, isListSite, keysOf, type Site } from '../site.ts'
import type { Cursor } from '../text/cursor.ts'
import type { PathRoots } from './path-roots.ts'

const MOST_ITEMS = 20

/** A field path, cut at the segment that the cursor is in. */
interface Cut {
  readonly head: string
  /** A dot, a bracket with any quote, or nothing at the start. */
  readonly opener: string
  readonly typed: string
  /** What is left of the segment after the cursor, with its closing bracket. */
  readonly rest: string
}

function cut({ before, after }: Cursor): Cut {
  const bracket = before.lastIndexOf('[')
  const inBrackets = bracket > before.lastIndexOf(']')
  const at = inBrackets ? bracket : before.lastIndexOf('.')
  const opener = inBrackets ? /^\[["']?/.exec(before.slice(at))![0] : at < 0 ? '' : '.'
  const rest = (inBrackets ? /^[^\]]*\]|/ : /^[^.[]*/).exec(after)![0]
  return { head: before.slice(0, Math.max(at, 0)), opener, typed: before.slice(Math.max(at, 0) + opener.length), rest }
}

async function sitesAt({ sites }: Question, roots: readonly Site[], text: string): Promise<Site[]> {
  const path = recovering<Path | undefined>(
    () => parseFieldPath(text).map((segment) => (segment === '*' ? 0 : segment)),
    () => undefined,
  )
  return path === undefined ? [] : Promise.all(roots.map((root) => sites.at(root, path)))
}

function segmentsOf(site: Site, typed: string, writes: boolean): Path {
  if (isListSite(site)) {
    const length = isList(site.value) ? Math.min(site.value.length, MOST_ITEMS) : 0
    return [...Array(Math.max(length, 1)).keys(), ...(writes ? ['*'] : [])]
  }
  const declared = declaredKeys(site)
  // The runs made while a target was being typed have written to each beginning of it.
  const keys = keysOf(site).filter((key) => !writes || declared.includes(key) || !typed.startsWith(key))
  return site.trail.join('.') === 'metadata.annotations' ? [EXTERNAL_NAME, ...keys] : keys
}

function suggest(cursor: Cursor, { opener, typed }: Cut, segment: Path[number], site: Site): Suggestion {
  const label = String(segment)
  const suggestion = dataSuggestion(label, site)
  if (typeof segment === 'string' && !/[.*]/.test(segment) && !opener.startsWith('[')) return suggestion
  const quote = opener.slice(1)
  const to = typed.length
  // Between braces, a bracket would end a value that has no quotes.
  if (cursor.column === undefined && cursor.style === 'plain') {
    const head = cursor.before.slice(0, cursor.before.length - to - opener.length)
    return { ...suggestion, text: `${label}]"`, lead: { from: cursor.before.length, to, text: `"${head}[` } }
  }
  const lead = opener.startsWith('[') ? undefined : { from: to + opener.length, to, text: '[' }
  return { ...suggestion, text: `${label}${quote}]`, lead }
}

export async function completePath(question: Question, { roots, writes }: PathRoots): Promise<Completion> {
  const { cursor } = question
  const parts = cut(cursor)
  const children = new Map<Path[number], Site>()
  for (const parent of await sitesAt(question, roots, parts.head)) {
    for (const segment of segmentsOf(parent, parts.typed, writes)) {
      if (children.get(segment)?.value === undefined) children.set(segment, childOf(parent, segment))
    }
  }
  const isSet = ([, site]: [unknown, Site]): number => Number(!writes && site.value !== undefined)
  const suggestions = [...children]
    .toSorted((a, b) => isSet(b) - isSet(a))
    .map(([segment, site]) => suggest(cursor, parts, segment, site))
  return { back: parts.typed.length, ahead: parts.rest.length, suggestions }
}

/** The field that a path names, up to the segment under the cursor. */
export async function hoverPath(question: Question, { roots }: PathRoots): Promise<Hover | undefined> {
  const { before } = question.cursor
  const { rest } = cut(question.cursor)
  const found = await sitesAt(question, roots, before + rest)
  const site = found.find(({ value }) => value !== undefined) ?? found.find(({ schema }) => schema) ?? found[0]
  if (site === undefined || before + rest === '') return undefined
  return { back: before.length, ahead: rest.length, ...describeData(spellPath(parseFieldPath(before + rest)), site) }
}
