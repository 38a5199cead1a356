import type { ResourceSchema } from '../catalog/attribute.ts'
import { Catalog } from '../catalog/catalog.ts'
import type { ValueChecks } from '../catalog/value-check.ts'
import { goMessage } from '../go/error.ts'
import { spellPath, valueAt } from '../go/path.ts'
import type { Value, ValueMap } from '../go/value.ts'
import { ignoredPaths } from '../terraform/ignore-changes.ts'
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
  let checks: ValueChecks
  try {
    const catalog = new Catalog(settings.loadPack)
    const facts = await catalog.lookupType(input.type)
    schema = facts?.schema
    checks = facts === undefined ? {} : await catalog.valueChecks(facts)
  } catch (error) {
    return refused([{ summary: 'The catalogue could not be loaded', detail: String(error) }])
  }
  if (schema === undefined) {
    return refused([{ summary: 'Invalid resource type', detail: `The catalogue has no type "${input.type}".` }])
  }
  const problems = validate(schema, input.config, checks)
  if (problems.length > 0) return refused(problems.map(({ summary, detail }) => ({ summary, detail })))
  try {
    return planValid(schema, input)
  } catch (error) {
    return refused([{ summary: 'Invalid ignore_changes entry', detail: goMessage(error) }])
  }
}

function planValid(schema: ResourceSchema, { type, config, state, name }: Required<PlanInput>): PlanResult {
  const ignored = ignoredPaths(schema, config)
  const strays = ignored
    .map(([first]) => String(first))
    .filter((first) => !schema.attributes.has(first) && first !== 'timeouts')
  if (strays.length > 0) {
    const detailOf = (stray: string): string =>
      `This object has no argument, nested block, or exported attribute named "${stray}".`
    return refused(strays.map((stray) => ({ summary: 'Unsupported attribute', detail: detailOf(stray) })))
  }
  const result = planResource(schema, config, state ?? undefined, ignored)
  const createsFirst = valueAt(config, ['lifecycle', 'create_before_destroy']) === true
  const replacement = createsFirst ? (['create', 'delete'] as const) : (['delete', 'create'] as const)
  const isBlocked = result.action === 'replace' && valueAt(config, ['lifecycle', 'prevent_destroy']) === true
  const { summary, detail } = cannotBeDestroyed(type, name)
  return {
    actions: result.action === 'replace' ? replacement : [result.action],
    changes: result.changes.map(({ path, before = null, after = null }) => ({ path: spellPath(path), before, after })),
    replacePaths: [...new Set(result.replacements.map(({ path }) => spellPath(path)))],
    unknown: result.unknown.map(spellPath),
    diagnostics: isBlocked ? [{ summary, detail }] : [],
  }
}
