import type { ResourceSchema } from '../../catalog/attribute.ts'
import { DERIVED_ATTRIBUTES, REPLACED_WHEN } from '../../catalog/behaviours.ts'
import type { Change } from '../../go/diff.ts'
import type { Path } from '../../go/path.ts'
import { isMap, jsonEqual, own, withKey, type Value, type ValueMap } from '../../go/value.ts'
import { setField } from '../../kube/fieldpath.ts'
import { withIgnoredFromState } from '../ignore-changes.ts'
import { Diff, type DiffEntry } from './diff.ts'

export type PlanAction = 'no-op' | 'create' | 'update' | 'replace'

export interface Plan {
  readonly action: PlanAction
  /** The attributes that differ from the state: maps by key, lists and sets whole. Empty for a creation. */
  readonly changes: readonly Change[]
  /** The state as planned, without the attributes in `unknown`. */
  readonly planned: ValueMap
  /** What create or update receives: `planned`, with configured values as they were before any state function. */
  readonly sent: ValueMap
  readonly unknown: readonly Path[]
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
  const config = state === undefined ? values : withIgnoredFromState(values, state, ignored)
  const against = compare(schema, config, state)
  if (state === undefined) return { ...against, action: 'create', changes: [], replacements: [] }
  const { entries } = against
  const switches = own(REPLACED_WHEN, schema.type)
  const replacements = entries.filter(({ key, forceNew }) => forceNew || config[own(switches, key) ?? ''] === true)
  const differing = new Set(entries.map(({ path }) => path[0]))
  const changes = changesBetween(state, against.planned, []).filter(({ path }) => differing.has(path[0]))
  if (replacements.length === 0) {
    return { ...against, action: entries.length === 0 ? 'no-op' : 'update', changes, replacements }
  }
  return { ...compare(schema, values, undefined), action: 'replace', changes, entries, replacements }
}

function compare(
  { attributes }: ResourceSchema,
  values: ValueMap,
  state: ValueMap | undefined,
): Pick<Plan, 'planned' | 'sent' | 'unknown' | 'entries'> {
  let config = values
  for (const [derived, source] of Object.entries(DERIVED_ATTRIBUTES)) {
    if (!attributes.has(derived) || !attributes.has(source)) continue
    config = withKey(config, derived, own(values, source) ?? (state && {}))
  }
  const diff = new Diff()
  const planned = diff.resource(attributes, config, state)
  const sent = diff.originals.reduce((all, { path, value }) => setField(all, path, value), planned)
  return { planned, sent, unknown: diff.unknown, entries: diff.entries }
}

function changesBetween(before: Value | undefined, after: Value | undefined, path: Path): Change[] {
  if (jsonEqual(before ?? null, after ?? null)) return []
  if (!isMap(before) || !isMap(after)) return [{ path, before, after }]
  const keys = new Set([...Object.keys(before), ...Object.keys(after)])
  return [...keys].flatMap((key) => changesBetween(own(before, key), own(after, key), [...path, key]))
}
