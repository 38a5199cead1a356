import { nestedAttributes, type Attributes, type ResourceSchema } from '../../catalog/attribute.ts'
import { sortedKeys } from '../../go/bytes.ts'
import { marshal } from '../../go/json.ts'
import { startsWith, type Path } from '../../go/path.ts'
import { isList, isMap, jsonEqual, own, type Value, type ValueList, type ValueMap } from '../../go/value.ts'
import type { PlanDetail } from '../../trace/kinds/provider.ts'
import { isEmptyCollection } from '../fields.ts'
import { MASK } from '../sensitive.ts'

type Sign = '+' | '-' | '~' | '-/+' | ' '

export interface PlanLine {
  readonly sign: Sign
  /** Indented, with the sign in it. */
  readonly text: string
  /** The attribute that the line shows. */
  readonly path: Path
}

export interface PlanSubject {
  readonly schema: ResourceSchema
  readonly name: string
  readonly state: ValueMap | undefined
  /** Whether to mask the value at a path. */
  readonly hides: (path: Path) => boolean
}

const HEADINGS = {
  'no-op': [' ', 'has no changes'],
  create: ['+', 'will be created'],
  update: ['~', 'will be updated in-place'],
  replace: ['-/+', 'must be replaced'],
} as const

/** Terraform shows these even when they do not change, as they tell which object it is. */
const IDENTIFYING = ['id', 'name']

/** A plan as `terraform plan` prints it, less the padding that lines up its equals signs. */
export function planLines(plan: PlanDetail, subject: PlanSubject): PlanLine[] {
  const { schema, name, state } = subject
  const [sign, fate] = HEADINGS[plan.action]
  const heading: PlanLine = { sign: ' ', text: `  # ${schema.type}.${name} ${fate}`, path: [] }
  if (plan.action === 'no-op') return [heading]
  const printer = new Printer(plan, subject)
  printer.line(sign, 0, `resource "${schema.type}" "${name}" {`, [])
  printer.body(schema.attributes, state, plan.planned, 1, [])
  printer.line(' ', 0, '}', [])
  return [heading, ...printer.lines]
}

type Side = Value | undefined

interface Pair {
  readonly before: Side
  readonly after: Side
  readonly index: number
}

function signOf(before: Side, after: Side): Sign {
  if (jsonEqual(before, after)) return ' '
  return before === undefined ? '+' : after === undefined ? '-' : '~'
}

function present(value: Side): Side {
  return value === null || isEmptyCollection(value) ? undefined : value
}

function namesOf(path: Path): Path {
  return path.filter((segment) => typeof segment === 'string')
}

function byIndex(before: ValueList, after: ValueList): Pair[] {
  const length = Math.max(before.length, after.length)
  return Array.from({ length }, (_, index) => ({ before: before[index], after: after[index], index }))
}

/** Items that both lists hold stay, and the others go or come. */
function byContent(before: ValueList, after: ValueList): Pair[] {
  const [old, next] = [before, after].map((items) => new Set(items.map((item) => marshal(item))))
  return [
    ...before.flatMap((item, index) => (next!.has(marshal(item)) ? [] : [{ before: item, after: undefined, index }])),
    ...after.map((item, index) => ({ before: old!.has(marshal(item)) ? item : undefined, after: item, index })),
  ]
}

class Printer {
  readonly lines: PlanLine[] = []
  readonly #plan: PlanDetail
  readonly #hides: PlanSubject['hides']
  readonly #unknown: ReadonlySet<string>

  constructor(plan: PlanDetail, { hides }: PlanSubject) {
    this.#plan = plan
    this.#hides = hides
    this.#unknown = new Set(plan.unknown.map((path) => path.join('.')))
  }

  line(sign: Sign, depth: number, text: string, path: Path): void {
    this.lines.push({ sign, text: `${sign.padStart(4 * depth + 3)} ${text}`, path })
  }

  /** The members of an object or map: values first, then blocks, then a count of what did not change. */
  body(
    attributes: Attributes | undefined,
    before: ValueMap | undefined,
    after: ValueMap | undefined,
    depth: number,
    at: Path,
  ): void {
    const names = attributes === undefined ? sortedKeys({ ...before, ...after }) : [...attributes.keys()]
    const members = names.map((name) => {
      const path = [...at, name]
      const isUnknown = after !== undefined && own(after, name) === undefined && this.#unknown.has(path.join('.'))
      const [old, next] = [present(own(before, name)), present(own(after, name))]
      const sign = isUnknown ? (old === undefined ? '+' : '~') : signOf(old, next)
      const label = attributes === undefined ? marshal(name, { escapeHtml: false }) : name
      return { name, label, path, old, next, sign, isUnknown, attribute: attributes?.get(name) }
    })
    const shown = members.filter(
      ({ name, sign, old }) => sign !== ' ' || (depth === 1 && old && IDENTIFYING.includes(name)),
    )
    const values = shown.filter(({ attribute, isUnknown }) => !attribute?.block || isUnknown)
    for (const { label, path, old, next, sign, isUnknown, attribute } of values) {
      const lead = `${label} = `
      if (!isUnknown)
        this.#value(
          lead,
          attribute && nestedAttributes(attribute.type),
          attribute?.type.kind === 'set',
          old,
          next,
          depth,
          path,
        )
      else
        this.line(
          sign,
          depth,
          `${lead}${old === undefined ? '' : `${this.#brief(old, path)} -> `}(known after apply)`,
          path,
        )
    }
    for (const { name, path, old, next, attribute } of shown.filter((member) => !values.includes(member))) {
      const [olds, nexts] = [old, next].map((side) => (isList(side) ? side : side === undefined ? [] : [side]))
      for (const { before: from, after: to, index } of (attribute!.type.kind === 'set' ? byContent : byIndex)(
        olds!,
        nexts!,
      )) {
        if (jsonEqual(from, to)) continue
        this.line(signOf(from, to), depth, `${name} {${this.#forces(path, true)}`, [...path, index])
        const inner = nestedAttributes(attribute!.type)
        this.body(inner, isMap(from) ? from : undefined, isMap(to) ? to : undefined, depth + 1, [...path, index])
        this.line(' ', depth, '}', [...path, index])
      }
    }
    this.#hidden(
      members.filter(({ old }) => old !== undefined).filter((member) => !shown.includes(member)).length,
      attributes ? 'attribute' : 'element',
      depth,
      at,
    )
  }

  #value(
    lead: string,
    members: Attributes | undefined,
    isSet: boolean,
    before: Side,
    after: Side,
    depth: number,
    path: Path,
  ): void {
    const [sign, sample] = [signOf(before, after), after ?? before]
    const isItem = lead === ''
    const end = isItem ? ',' : sign === '-' ? ' -> null' : ''
    const forces = sign === ' ' || typeof path[1] === 'string' || isItem ? '' : this.#forces(path, false)
    if (this.#hides(path)) return this.line(sign, depth, `${lead}${MASK}${end}${forces}`, path)
    if (!isList(sample) && !isMap(sample)) {
      const text =
        sign === '~' ? `${this.#brief(before, path)} -> ${this.#brief(after, path)}` : this.#brief(sample, path)
      return this.line(sign, depth, `${lead}${text}${end}${forces}`, path)
    }
    this.line(sign, depth, `${lead}${isList(sample) ? '[' : '{'}${forces}`, path)
    if (isMap(sample)) {
      const isObject = members !== undefined && Object.keys(sample).every((key) => members.has(key))
      this.body(
        isObject ? members : undefined,
        isMap(before) ? before : undefined,
        isMap(after) ? after : undefined,
        depth + 1,
        path,
      )
    } else this.#items(members, isSet, isList(before) ? before : [], isList(after) ? after : [], depth + 1, path)
    this.line(' ', depth, `${isList(sample) ? ']' : '}'}${end}`, path)
  }

  #items(
    members: Attributes | undefined,
    isSet: boolean,
    before: ValueList,
    after: ValueList,
    depth: number,
    path: Path,
  ): void {
    const matched = byContent(before, after)
    const isReordered = !isSet && matched.every((pair) => jsonEqual(pair.before, pair.after))
    const pairs = isReordered ? byIndex(before, after) : matched
    const changed = pairs.filter((pair) => !jsonEqual(pair.before, pair.after))
    for (const pair of changed) this.#value('', members, false, pair.before, pair.after, depth, [...path, pair.index])
    this.#hidden(pairs.length - changed.length, 'element', depth, path)
  }

  #hidden(count: number, noun: string, depth: number, path: Path): void {
    if (count > 0) this.line(' ', depth, `# (${count} unchanged ${noun}${count === 1 ? '' : 's'} hidden)`, path)
  }

  #brief(value: Side, path: Path): string {
    if (this.#hides(path)) return MASK
    if (isList(value) || isMap(value)) return isList(value) ? '[…]' : '{…}'
    return marshal(value ?? null, { escapeHtml: false })
  }

  /** A block is marked only for a change in its own count. Its members carry their own marks. */
  #forces(path: Path, isBlock: boolean): string {
    const names = namesOf(path)
    const isForced = this.#plan.replacements.some((replacement) => {
      const forced = namesOf(replacement.path)
      return startsWith(forced, names) && (!isBlock || forced.length === names.length)
    })
    return isForced ? ' # forces replacement' : ''
  }
}
