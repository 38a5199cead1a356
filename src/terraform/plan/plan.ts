import type { ResourceSchema } from '../../catalog/attribute.ts'
import { DERIVED_ATTRIBUTES } from '../../catalog/behaviours.ts'
import { CUSTOM_DIFFS, type Consequence } from '../../catalog/custom-diffs.ts'
import type { Change } from '../../go/diff.ts'
import type { Path } from '../../go/path.ts'
import { isMap, jsonEqual, own, withKey, type Value, type ValueMap } from '../../go/value.ts'
import { setField } from '../../kube/fieldpath.ts'
import { withIgnoredFromState } from '../ignore-changes.ts'
import { Diff, type DiffEntry, type PathValue } from './diff.ts'

type PlanAction = 'no-op' | 'create' | 'update' | 'replace'

export interface Plan {
  readonly action: PlanAction
  /** The attributes that differ from the state: maps by key, lists and sets whole. Empty for a creation. */
  readonly changes: readonly Change[]
  /** The state as planned, without the attributes in `unknown`. */
  readonly planned: ValueMap
  /** What create or update receives: `planned`, with configured values as they were before any state function. */
  readonly sent: ValueMap
  readonly unknown: readonly Path[]
  /** The elements that stay in a set that changes, as they are configured. `planned` has the state's. */
  readonly kept: readonly PathValue[]
  /** The plugin SDK's diff against the state. */
  readonly entries: readonly DiffEntry[]
  /** Those of its entries that force replacement. */
  readonly replacements: readonly DiffEntry[]
}

/** Plans one resource. The configured values at `ignored` paths count only for a creation. */
export function planResource(
  schema: ResourceSchema,
  values: ValueMap,
  state: ValueMap | undefined,
  ignored: readonly Path[] = [],
): Plan {
  const held = (given: ValueMap): ValueMap =>
    state === undefined ? given : withIgnoredFromState(given, state, ignored)
  const config = held(withDerived(schema, held(values), state))
  const against = compare(schema, config, state)
  if (state === undefined) return { ...against, action: 'create', changes: [], replacements: [] }
  const { entries } = against
  const custom = own(CUSTOM_DIFFS, schema.type)
  const consequenceOf = ({ path }: DiffEntry): Consequence => own(custom, String(path[0])) ?? custom?.['*'] ?? {}
  const replacements = entries.filter((entry) => entry.forceNew || consequenceOf(entry).replaces?.(entry, config))
  const recomputed = new Set(entries.flatMap((entry) => consequenceOf(entry).recomputes?.(config) ?? []))
  const planned = [...recomputed].reduce((rest, name) => withKey(rest, name, undefined), against.planned)
  const differing = new Set([...entries.map(({ path }) => path[0]), ...recomputed])
  const changes = changesBetween(state, planned, []).filter(({ path }) => differing.has(path[0]))
  if (replacements.length === 0) {
    const unknown = [...against.unknown, ...[...recomputed].map((name) => [name])]
    return { ...against, action: entries.length === 0 ? 'no-op' : 'update', planned, unknown, changes, replacements }
  }
  return {
    ...compare(schema, withDerived(schema, values, undefined), undefined),
    action: 'replace',
    changes,
    entries,
    replacements,
  }
}

/** The top-level arguments that an update sends, with null for one that it clears. */
export function changedArguments({ changes, sent }: Plan): ValueMap {
  return Object.fromEntries(changes.map(({ path }) => [path[0], own(sent, String(path[0])) ?? null]))
}

function withDerived({ attributes }: ResourceSchema, values: ValueMap, state: ValueMap | undefined): ValueMap {
  let config = values
  for (const [derived, source] of Object.entries(DERIVED_ATTRIBUTES)) {
    if (!attributes.has(derived) || !attributes.has(source)) continue
    config = withKey(config, derived, own(values, source) ?? (state && {}))
  }
  return config
}

function compare(
  { attributes }: ResourceSchema,
  config: ValueMap,
  state: ValueMap | undefined,
): Pick<Plan, 'planned' | 'sent' | 'unknown' | 'kept' | 'entries'> {
  const diff = new Diff()
  const planned = diff.resource(attributes, config, state)
  const sent = diff.originals.reduce((all, { path, value }) => setField(all, path, value), planned)
  return { planned, sent, unknown: diff.unknown, kept: diff.kept, entries: diff.entries }
}

function changesBetween(before: Value | undefined, after: Value | undefined, path: Path): Change[] {
  if (jsonEqual(before ?? null, after ?? null)) return []
  if (!isMap(before) || !isMap(after)) return [{ path, before, after }]
  const keys = new Set([...Object.keys(before), ...Object.keys(after)])
  return [...keys].flatMap((key) => changesBetween(own(before, key), own(after, key), [...path, key]))
}
