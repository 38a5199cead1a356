import type { Path } from '../../go/path.ts'
import { goType } from '../../go/value.ts'
import { MASK, masked, sensitivityOf } from '../../terraform/sensitive.ts'
import { LineIndex } from '../../trace/lines.ts'
import type { StoreName } from '../../trace/place.ts'
import type { SourceRange } from '../../trace/source.ts'
import { roundOf, type Fidelity } from '../../trace/step.ts'
import { showValue } from '../../trace/wording.ts'
import { placeLabel } from '../place-label.ts'
import { rosterOf } from '../roster.ts'
import type { Run } from '../rule.ts'
import type { Field, Link, LinkKind } from './link.ts'
import { factsAt } from './provider.ts'

export interface Line {
  readonly range: SourceRange
  /** Counts from 1. */
  readonly line: number
}

export interface ShownField {
  readonly path: Path
  readonly store: StoreName
  /** The document in a few words, and the id of the `Member` that it belongs to. */
  readonly of: string
  readonly resource: string | undefined
}

/** One link as plain data, ready to print. */
export interface Row {
  /** A link with one cause is followed by it at the same depth. Several causes are each one deeper. */
  readonly depth: number
  /** Whether it is the first row of one of several causes. */
  readonly branch: boolean
  readonly kind: LinkKind
  readonly title: string
  readonly field?: ShownField | undefined
  readonly value?: { readonly text: string; readonly type: string } | undefined
  readonly detail?: string | undefined
  readonly step?: number | undefined
  readonly round?: number | undefined
  readonly fidelity?: Fidelity | undefined
  readonly source?: Line | undefined
  readonly via?: Line | undefined
}

const MAX_ROWS = 300
const LONGEST_VALUE = 120
const LONGEST_DETAIL = 600
const TERRAFORM_STORES = new Set(['config', 'state', 'cloud'])

export function shownField(run: Run, { place, path }: Field): ShownField {
  return { path, store: place.store, of: placeLabel(run, place), resource: rosterOf(run).at(place)?.id }
}

/** A link's value, masked where it is a Secret's data or one of Terraform's secrets. */
export function valueOf(run: Run, { field, value, type }: Link): Row['value'] {
  if (value === undefined) return undefined
  if (field?.place.ref.kind === 'Secret' && /^(data|stringData)$/.test(String(field.path[0])))
    return { text: MASK, type: goType(value) }
  const facts = field && TERRAFORM_STORES.has(field.place.store) ? factsAt(run, field.place, 0) : undefined
  const isSensitive = facts && sensitivityOf(facts)
  const shown = isSensitive
    ? masked({ value }, (path) => isSensitive([...field!.path, ...path.slice(1)])).value!
    : value
  return { text: showValue(shown, LONGEST_VALUE), type: type ?? goType(value) }
}

/** Chains as rows, from each answer down to its causes. What two branches share, or what is in `told`, is told once. */
export function outline(run: Run, links: readonly Link[], told = new Set<Link>()): Row[] {
  const indexes = new Map(run.workspace.files.map(({ name, text }) => [name, new LineIndex(text)]))
  const lineOf = (range: SourceRange | undefined): Line | undefined =>
    range && { range, line: indexes.get(range.file)?.lineAt(range.start) ?? 1 }
  const rows: Row[] = []
  const pending = links.map((link) => ({ link, depth: 0, branch: links.length > 1 })).reverse()
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    const { link, depth, branch } = next
    if (link.kind === 'parts' && link.causes.length === 1) {
      pending.push({ ...next, link: link.causes[0]! })
      continue
    }
    if (rows.length === MAX_ROWS) {
      rows.push({ depth: 0, branch: true, kind: 'parts', title: `Only the first ${MAX_ROWS} links are shown` })
      break
    }
    const { kind, title, field, detail, step, causes } = link
    const isRepeat = told.has(link) && causes.length > 0
    told.add(link)
    rows.push({
      depth,
      branch,
      kind,
      title: isRepeat ? `${title} (as above)` : title,
      field: field && shownField(run, field),
      value: valueOf(run, link),
      detail: detail && detail.length > LONGEST_DETAIL ? `${detail.slice(0, LONGEST_DETAIL)}…` : detail,
      step: step?.id,
      round: roundOf(step),
      fidelity: step?.fidelity,
      source: lineOf(link.source),
      via: lineOf(link.via),
    })
    const forks = causes.length > 1
    if (!isRepeat)
      pending.push(...causes.map((cause) => ({ link: cause, depth: depth + Number(forks), branch: forks })).reverse())
  }
  return rows
}
