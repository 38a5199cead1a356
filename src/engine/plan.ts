import type { ResourceSchema } from '../catalog/attribute.ts'
import { Catalog } from '../catalog/catalog.ts'
import { goMessage } from '../go/error.ts'
import { listAt, spellPath, stringAt, valueAt, type Path } from '../go/path.ts'
import type { Value, ValueMap } from '../go/value.ts'
import { parseIgnored } from '../terraform/ignore-changes.ts'
import { planResource } from '../terraform/plan/plan.ts'
import { cannotBeDestroyed } from '../terraform/problem.ts'
import { validate } from '../terraform/validate.ts'
import { BadArgument, objectArgument } from './arguments.ts'
import type { Settings } from './settings.ts'

export interface PlanInput {
  readonly type: string
  /** The resource's block of `main.tf.json`, with `lifecycle`. */
  readonly config: ValueMap
  readonly state: ValueMap | null
  /** The resource's name, for messages. */
  readonly name?: string
}

export interface PlanResult {
  readonly actions: readonly ('no-op' | 'create' | 'update' | 'delete')[]
  /** Maps by key, lists and sets whole. A creation has none. */
  readonly changes: readonly { readonly path: string; readonly before: Value; readonly after: Value }[]
  readonly replacePaths: readonly string[]
  /** The attributes that are known only after apply. */
  readonly unknown: readonly string[]
  /** One that refuses the arguments has a `code`. */
  readonly diagnostics: readonly {
    readonly summary: string
    readonly detail: string
    readonly code?: BadArgument['code']
  }[]
}

function refused(diagnostics: PlanResult['diagnostics']): PlanResult {
  return { actions: [], changes: [], replacePaths: [], unknown: [], diagnostics }
}

function checked(given: PlanInput | undefined): Required<PlanInput> {
  if (typeof given?.type !== 'string' || typeof (given.name ?? '') !== 'string') {
    throw new BadArgument('invalid-input', 'Give { type, config, state }, where type and any name are strings.')
  }
  const [config, state] = [objectArgument('config', given.config), given.state ?? null]
  return {
    type: given.type,
    config,
    state: state === null ? null : objectArgument('state', state),
    name: given.name ?? 'this',
  }
}

/** Validates and plans one Terraform resource, as `terraform plan -refresh=false` does. */
export async function plan(given: PlanInput, settings: Settings): Promise<PlanResult> {
  let input: Required<PlanInput>
  try {
    input = checked(given)
  } catch (error) {
    if (!(error instanceof BadArgument)) throw error
    return refused([{ summary: 'Invalid input', detail: error.message, code: error.code }])
  }
  let schema: ResourceSchema | undefined
  try {
    schema = (await new Catalog(settings.loadPack).lookupType(input.type))?.schema
  } catch (error) {
    return refused([{ summary: 'The catalogue could not be loaded', detail: String(error) }])
  }
  if (schema === undefined) {
    return refused([{ summary: 'Invalid resource type', detail: `The catalogue has no type "${input.type}".` }])
  }
  const problems = validate(schema, input.config)
  if (problems.length > 0) return refused(problems.map(({ summary, detail }) => ({ summary, detail })))
  try {
    return planValid(schema, input)
  } catch (error) {
    return refused([{ summary: 'Invalid ignore_changes entry', detail: goMessage(error) }])
  }
}

function ignoredPaths({ attributes }: ResourceSchema, config: ValueMap): Path[] {
  if (stringAt(config, 'lifecycle', 'ignore_changes') === 'all') return [...attributes.keys()].map((name) => [name])
  return listAt(config, 'lifecycle', 'ignore_changes')
    .filter((entry) => typeof entry === 'string')
    .map(parseIgnored)
    .filter((path) => typeof path[0] === 'string')
}

function planValid(schema: ResourceSchema, { type, config, state, name }: Required<PlanInput>): PlanResult {
  const result = planResource(schema, config, state ?? undefined, ignoredPaths(schema, config))
  const isBlocked = result.action === 'replace' && valueAt(config, ['lifecycle', 'prevent_destroy']) === true
  const { summary, detail } = cannotBeDestroyed(type, name)
  return {
    actions: result.action === 'replace' ? ['delete', 'create'] : [result.action],
    changes: result.changes.map(({ path, before = null, after = null }) => ({ path: spellPath(path), before, after })),
    replacePaths: [...new Set(result.replacements.map(({ path }) => spellPath(path)))],
    unknown: result.unknown.map(spellPath),
    diagnostics: isBlocked ? [{ summary, detail }] : [],
  }
}
