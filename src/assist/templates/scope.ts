import { FUNCTIONS } from '../../compose/functions/go-templating/helpers/index.ts'
import type { Path } from '../../go/path.ts'
import { recovering } from '../../go/template/function.ts'
import type { Operand } from '../../go/typed.ts'
import { isMap } from '../../go/value.ts'
import { isListSite, siteOf, type Site, type Sites } from '../site.ts'
import type { Word } from './actions.ts'

/** An operand, or the name of a function. What it is cannot always be told without running the template. */
export interface Term {
  readonly site: Site
  readonly name?: string
}

/** One command of a pipeline, as far as it has been read. */
export interface Command {
  readonly terms: Term[]
  piped?: Term
}

interface Frame {
  dot: Site
  readonly variables: Map<string, Site>
}

const UNKNOWN = siteOf(undefined)
const OPENERS = ['if', 'with', 'range', 'define', 'block']

/** Stands for a key that only a run could tell. */
const ANY_KEY = '\0'

function isKnown({ schema, value }: Site): boolean {
  return schema !== undefined || value !== undefined
}

/** The argument from which a call takes its result, and the path into it. */
export function selectionOf({
  terms: [callee, ...given],
  piped,
}: Command): { from: Site; path: Path; derived?: boolean } | undefined {
  const args = piped ? [...given, piped] : given
  const called = FUNCTIONS.get(callee?.name ?? '')
  if (called?.selects === undefined || args.length < called.fixed.length) return undefined
  const operands = args.map(({ site }): Operand => site.value ?? ANY_KEY)
  const takesText = called.fixed.every(({ type }, index) => type !== 'string' || typeof operands[index] === 'string')
  const selected = takesText
    ? recovering(
        () => called.selects!(operands),
        () => undefined,
      )
    : undefined
  return selected && { ...selected, from: args[selected.from]?.site ?? UNKNOWN }
}

/** Follows a template's actions without running them, to learn what `.` and each variable stand for. */
export class Scope {
  readonly #sites: Sites
  readonly #frames: Frame[]

  constructor(sites: Sites, request: Site) {
    this.#sites = sites
    this.#frames = [{ dot: request, variables: new Map([['$', request]]) }]
  }

  get variables(): Map<string, Site> {
    return new Map(this.#frames.flatMap(({ variables }) => [...variables]))
  }

  /** Takes in a whole action. */
  async pass(words: readonly Word[]): Promise<void> {
    const frames = this.#frames
    const [first, second] = words.map(({ text }) => text)
    if ((first === 'end' || first === 'else') && frames.length > 1) frames.pop()
    const keyword = first === 'else' ? (second ?? 'if') : first
    const { declared, commands } = await this.read(words)
    const value = await this.result(commands[0]!)
    const site = keyword === 'range' ? await this.at(value, [ANY_KEY]) : value
    if (OPENERS.includes(keyword ?? '')) {
      // A named template is nearly always given the request.
      const outer = keyword === 'if' ? frames.at(-1)! : frames[0]!
      frames.push({ dot: keyword === 'with' || keyword === 'range' ? site : outer.dot, variables: new Map() })
    }
    const assigns = words.some(({ text }) => text === '=')
    for (const name of declared) {
      const frame = assigns ? frames.findLast(({ variables }) => variables.has(name)) : frames.at(-1)
      if (!assigns || isKnown(site)) frame?.variables.set(name, name === declared.at(-1) ? site : UNKNOWN)
    }
  }

  /** The variables that an action sets, and its commands that are still open: one, and one more for each parenthesis. */
  async read(words: readonly Word[]): Promise<{ declared: string[]; commands: Command[] }> {
    const operator = words.findIndex(({ text }) => text === ':=' || text === '=')
    const declared = words.slice(0, Math.max(operator, 0)).flatMap(({ text }) => (text[0] === '$' ? text : []))
    const commands: Command[] = [{ terms: [] }]
    for (let index = operator + 1; index < words.length; index++) {
      const { text, start } = words[index]!
      const [command, previous] = [commands.at(-1)!, words[index - 1]]
      if (text === 'else' || OPENERS.includes(text)) continue
      if (text === '(') commands.push({ terms: [] })
      else if (text === '|') commands[commands.length - 1] = { terms: [], piped: { site: await this.result(command) } }
      else if (text === ')' && commands.length > 1) {
        const site = await this.result(commands.pop()!)
        commands.at(-1)!.terms.push({ site })
      } else if (text[0] === '.' && previous?.text === ')' && previous.start + 1 === start) {
        command.terms.push({
          site: await this.at(command.terms.pop()?.site ?? UNKNOWN, text.split('.').filter(Boolean)),
        })
      } else command.terms.push(await this.term(text))
    }
    return { declared, commands }
  }

  /** For `ANY_KEY`, the first entry stands for all. */
  async at(from: Site, path: Path): Promise<Site> {
    let site = from
    for (const segment of path) {
      const first = isListSite(site) ? 0 : (isMap(site.value) ? Object.keys(site.value) : [])[0]
      site = await this.#sites.at(site, [segment === ANY_KEY ? (first ?? ANY_KEY) : segment])
    }
    return site
  }

  private async term(text: string): Promise<Term> {
    if (/^["`]/.test(text)) return { site: siteOf(text.slice(1, -1)) }
    if (/^\d+$/.test(text)) return { site: siteOf(BigInt(text)) }
    if (!/^[$.]/.test(text)) return { site: UNKNOWN, name: text }
    const [root = '', ...fields] = text.split('.')
    const frame = this.#frames.findLast(({ variables }) => root === '' || variables.has(root))
    const from = root === '' ? frame?.dot : frame?.variables.get(root)
    return { site: await this.at(from ?? UNKNOWN, fields.filter(Boolean)) }
  }

  private async result(command: Command): Promise<Site> {
    const {
      terms: [first, ...args],
      piped,
    } = command
    if (first?.name === undefined) return first?.site ?? UNKNOWN
    const selected = selectionOf(command)
    if (selected !== undefined) return selected.derived ? UNKNOWN : this.at(selected.from, selected.path)
    // `default`, `coalesce` and `or` give one of their arguments, and the one that is a field says most.
    const picks = FUNCTIONS.get(first.name)?.picks !== undefined || first.name === 'or'
    const candidates = picks ? [...args, ...(piped ? [piped] : [])].map(({ site }) => site) : []
    return candidates.find((site) => site.trail.length > 0 && isKnown(site)) ?? UNKNOWN
  }
}
