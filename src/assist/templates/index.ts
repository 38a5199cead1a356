import { FUNCTIONS } from '../../compose/functions/go-templating/helpers/index.ts'
import type { Delimiters } from '../../go/template/lex.ts'
import { own } from '../../go/value.ts'
import {
  dataSuggestion,
  describeData,
  type Completion,
  type Hover,
  type Signature,
  type Suggestion,
} from '../answers.ts'
import { CONDITION_TYPES } from '../schemas/notes.ts'
import { childOf, isMapSite, keysOf, type Site, type Sites } from '../site.ts'
import { aboutFunction, KEYWORDS } from './about.ts'
import { actionsOf, type Word } from './actions.ts'
import { Scope, selectionOf, type Command } from './scope.ts'

/** A cursor in a template. */
export interface TemplateQuestion {
  readonly before: string
  readonly after: string
  readonly delimiters: Delimiters
  readonly request: Site
  readonly sites: Sites
}

/** The action that the cursor is in, as far as the cursor. */
interface Reading {
  readonly scope: Scope
  /** The word that the cursor touches, or else an empty one. */
  readonly last: Word
  /** The words before that. */
  readonly words: readonly Word[]
}

const IDENTIFIER = /^[\p{L}_][\p{L}\d_]*$/u
const REST_OF_NAME = /^[\p{L}\d_]*/u
const OPEN_STRING = /^"(?:[^"\\]|\\.)*$/
/** Stands for the key that is being typed. */
const TYPED_KEY = '\u0001'

async function read({ delimiters, sites, request }: TemplateQuestion, text: string): Promise<Reading | undefined> {
  const actions = actionsOf(text, delimiters)
  const current = actions.pop()
  if (current?.words === undefined || current.isClosed) return undefined
  const scope = new Scope(sites, request)
  for (const { words = [] } of actions) await scope.pass(words)
  const last = current.words.at(-1)
  const touches = last !== undefined && last.start + last.text.length === text.length && !/^[(|=:,]/.test(last.text)
  return touches
    ? { scope, last, words: current.words.slice(0, -1) }
    : { scope, last: { text: '', start: text.length }, words: current.words }
}

async function commandOf(scope: Scope, words: readonly Word[]): Promise<Command> {
  return (await scope.read(words)).commands.at(-1)!
}

/** What the last word stands for, were it `text`. */
async function siteOfWord({ scope, words, last }: Reading, text: string): Promise<Site> {
  return (await commandOf(scope, [...words, { ...last, text }])).terms.at(-1)!.site
}

function parametersOf(name: string): string[] | undefined {
  const signature = FUNCTIONS.get(name)?.signature
  return signature?.replaceAll('tree', 'any').split(', ').filter(Boolean)
}

function spellCall(name: string): string {
  return `${name}(${parametersOf(name)?.join(', ')})`
}

/** Where the operand that ends in the last word begins: at that word, or at the parenthesis that it follows. */
function operandStart({ words, last }: Reading): number {
  if (last.text[0] !== '.' || words.at(-1)?.text !== ')' || words.at(-1)!.start + 1 !== last.start) return last.start
  let depth = 0
  return words.findLast(({ text }) => (depth += Number(text === ')') - Number(text === '(')) === 0)?.start ?? last.start
}

/** A key that is not an identifier cannot follow a dot, so the operand is rewritten to use `index`. */
async function completeMember({ before }: TemplateQuestion, reading: Reading, ahead: number): Promise<Completion> {
  const { text } = reading.last
  const back = text.length - text.lastIndexOf('.') - 1
  const parent = await siteOfWord(reading, text.slice(0, text.length - back))
  const start = operandStart(reading)
  const operand = before.slice(start, before.length - back - 1) || '.'
  const lead = { from: before.length - start, to: back, text: `(index ${operand} "` }
  const suggestions = keysOf(parent).map((key): Suggestion => {
    const suggestion = dataSuggestion(key, childOf(parent, key))
    return IDENTIFIER.test(key) ? suggestion : { ...suggestion, text: `${JSON.stringify(key).slice(1)})`, lead }
  })
  return { back, ahead, suggestions }
}

async function suggestStrings(
  { before, after, delimiters }: TemplateQuestion,
  { scope, words, last }: Reading,
): Promise<Suggestion[]> {
  const command = await commandOf(scope, [...words, { ...last, text: `"${TYPED_KEY}"` }])
  const callee = command.terms.length === 2 ? command.terms[0]!.name : undefined
  if (callee === 'getResourceCondition') return Object.keys(CONDITION_TYPES).map((label) => ({ label, kind: 'value' }))
  if (callee === 'include' || callee === 'template') {
    return actionsOf(before + after, delimiters).flatMap(({ words: [keyword, name] = [] }) =>
      keyword?.text === 'define' && name ? { label: name.text.slice(1, -1), kind: 'value' } : [],
    )
  }
  const selected = selectionOf(command)
  const depth = selected?.path.indexOf(TYPED_KEY) ?? -1
  if (selected === undefined || depth < 0) return []
  const parent = await scope.at(selected.from, selected.path.slice(0, depth))
  return isMapSite(parent) ? keysOf(parent).map((key) => dataSuggestion(key, childOf(parent, key))) : []
}

function suggestVariables({ scope }: Reading): Suggestion[] {
  return [...scope.variables].reverse().map(([name, site]) => ({ ...dataSuggestion(name, site), kind: 'variable' }))
}

function suggestCalls({ words }: Reading): Suggestion[] {
  const startsAction = words.length === 0 || (words.length === 1 && words[0]!.text === 'else')
  const keywords = Object.entries(startsAction ? KEYWORDS : {})
  return [
    ...keywords.map(([label, about]): Suggestion => ({ label, kind: 'keyword', about })),
    ...[...FUNCTIONS.keys()].sort().map((label): Suggestion => {
      return { label, kind: 'function', detail: parametersOf(label)?.join(', '), about: aboutFunction(label) }
    }),
  ]
}

/** Undefined outside an action. */
export async function completeAction(question: TemplateQuestion): Promise<Completion | undefined> {
  const reading = await read(question, question.before)
  if (reading === undefined) return undefined
  const { text } = reading.last
  if (OPEN_STRING.test(text)) {
    const ahead = /^[^"\n]*(?=")|/.exec(question.after)![0].length
    return { back: text.length - 1, ahead, suggestions: await suggestStrings(question, reading) }
  }
  const ahead = REST_OF_NAME.exec(question.after)![0].length
  if (/^[$.]/.test(text) && text.includes('.')) return completeMember(question, reading, ahead)
  const reach = { back: text.length, ahead }
  if (text[0] === '$') return { ...reach, suggestions: suggestVariables(reading) }
  if (text !== '') return { ...reach, suggestions: IDENTIFIER.test(text) ? suggestCalls(reading) : [] }
  return { ...reach, suggestions: [...suggestVariables(reading), ...suggestCalls(reading)] }
}

export async function hoverAction(question: TemplateQuestion): Promise<Hover | undefined> {
  const rest = /^[$.]?[\p{L}\d_]*/u.exec(question.after)![0]
  const reading = await read(question, question.before + rest)
  if (reading === undefined) return undefined
  const { text } = reading.last
  const reach = { back: Math.max(text.length - rest.length, 0), ahead: rest.length }
  if (/^[$.]/.test(text)) {
    const site = await siteOfWord(reading, text)
    return site.schema || site.value !== undefined ? { ...reach, ...describeData(text, site) } : undefined
  }
  const about = own(KEYWORDS, text) ?? (FUNCTIONS.has(text) ? aboutFunction(text) : undefined)
  return about ? { ...reach, title: FUNCTIONS.has(text) ? spellCall(text) : text, paragraphs: [about] } : undefined
}

/** The call whose arguments are being typed. */
export async function signatureInAction(question: TemplateQuestion): Promise<Signature | undefined> {
  const reading = await read(question, question.before)
  if (reading === undefined) return undefined
  const { terms, piped } = await commandOf(reading.scope, reading.words)
  const name = terms[0]?.name ?? ''
  const parameters = parametersOf(name)
  if (parameters === undefined) return undefined
  // A field of a parenthesis is the same argument as the parenthesis.
  const index = terms.length - (operandStart(reading) < reading.last.start ? 2 : 1)
  const active = FUNCTIONS.get(name)?.rest ? Math.min(index, parameters.length - 1) : index
  const about = `${aboutFunction(name) ?? ''}${piped ? ' The piped value is the last argument.' : ''}`
  return { name, parameters, active, about }
}
