import { GoError, goMessage, wrap } from '../../go/error.ts'
import { sprintf } from '../../go/fmt/index.ts'
import { withIntegers } from '../../go/numbers.ts'
import type { Path } from '../../go/path.ts'
import { own, type Value } from '../../go/value.ts'
import { expandWildcards, FieldNotFound, lookUp } from '../../kube/fieldpath.ts'
import type { PatchMode } from '../../trace/kinds/patches.ts'
import type { Recorder } from '../../trace/recorder.ts'
import type { Dialect } from './dialect.ts'
import { requireKind, type Draft } from './draft.ts'
import { mergedAt } from './merge.ts'
import { isPanic } from './panic.ts'
import { MERGE_POLICIES, type Patch } from './patch.ts'
import type { CombineSpec, MergeOptions } from './spec.ts'
import { runTransforms, throughJson } from './transforms/chain.ts'
import { withinLimit } from './transforms/limit.ts'

export type PatchStep = Recorder<'patch'>

/** Why a patch wrote nothing. What follows from it is up to the mode. */
export interface Miss {
  readonly step: PatchStep
  readonly message: string
  /** A source was absent, a wildcard met a null, or something else went wrong. */
  readonly cause: 'source' | 'wildcard' | 'error'
}

export function beginPatch(patch: Patch, mode: PatchMode, parent: Recorder): PatchStep {
  const { spec, node, type, via } = patch
  const [from, to] = [patch.from.map(({ text }) => text), patch.to.text]
  const detail = { mode, spec, node, type, from, to, via }
  return parent.begin('patch', `${from.join(', ')} → ${to}`, detail, { source: node.range })
}

function mergeOptionsOf({ spec: { policy }, route }: Patch, mode: PatchMode): MergeOptions | undefined {
  if (mode === 'native') return route.combines ? undefined : policy?.mergeOptions
  const name = policy?.toFieldPath ?? 'Replace'
  if (!Object.hasOwn(MERGE_POLICIES, name)) throw new GoError(`invalid patch policy ${name}`)
  return own(MERGE_POLICIES, name)
}

function store(
  { writer }: Patch,
  to: Draft,
  paths: readonly Path[],
  value: Value,
  options: MergeOptions | undefined,
  step: PatchStep,
): void {
  const before = to.value
  // Each write under a wildcard copies the map or list that holds the others.
  step.operate(paths.length ** 2 / 4)
  const after = paths.reduce(
    (document, path) => writer.set(document, path, throughJson(mergedAt(document, path, value, options))),
    before,
  )
  requireKind(after)
  // The whole target goes through JSON, so whole floats elsewhere in it become integers too.
  to.value = to.patched = before === to.patched ? after : withIntegers(after)
  step.write(to.place, before, to.value, { paths })
}

function write(patch: Patch, output: Value, to: Draft, mode: PatchMode, step: PatchStep): void {
  const value = mode === 'function' && !patch.route.combines ? throughJson(output) : output
  const options = mergeOptionsOf(patch, mode)
  if (!patch.route.combines && patch.to.text.includes('[*]')) {
    const paths = expandWildcards(to.value, patch.to.path)
    if (paths.length === 0) throw new GoError(`cannot expand ToFieldPath ${patch.to.text}`)
    return store(patch, to, paths, value, options, step)
  }
  try {
    store(patch, to, [patch.to.path], value, options, step)
  } catch (error) {
    throw mode === 'function' ? wrap('cannot patch to object', error) : error
  }
}

function combined(combine: CombineSpec | undefined, values: readonly Value[]): string {
  if (combine?.string === undefined) throw new GoError('given combine strategy string requires configuration')
  return withinLimit(sprintf(combine.string.fmt ?? '', values))
}

function run(patch: Patch, from: Draft, to: Draft, dialect: Dialect, step: PatchStep): Miss | undefined {
  const values: Value[] = []
  for (const { path } of patch.from) {
    step.read(from.place, from.value, path)
    const found = lookUp(from.value, path)
    if ('missing' in found) {
      const mayCome = patch.required || path[0] === 'status' || patch.route.from === 'resource'
      step.detail = { ...step.detail, missing: values.length }
      step.end(mayCome ? 'waiting' : 'skipped', found.missing)
      return { step, message: found.missing, cause: 'source' }
    }
    values.push(found.value)
  }
  const { combine, transforms } = patch.spec
  if (patch.route.combines) step.handle(values)
  const input = patch.route.combines ? combined(combine, values) : values[0]!
  step.detail = { ...step.detail, input, value: transforms === undefined ? input : undefined }
  if (transforms !== undefined) {
    step.detail = {
      ...step.detail,
      value: runTransforms(transforms, patch.node.at('transforms'), input, dialect, step),
    }
  }
  write(patch, step.detail.value ?? null, to, dialect.mode, step)
  return undefined
}

/** Runs one patch as a step under `parent`. It leaves `to` alone unless it succeeds. */
export function applyPatch(patch: Patch, from: Draft, to: Draft, dialect: Dialect, parent: Recorder): Miss | undefined {
  const step = beginPatch(patch, dialect.mode, parent)
  try {
    return run(patch, from, to, dialect, step)
  } catch (error) {
    const message = goMessage(error)
    step.end('failed', message)
    if (isPanic(error)) throw error
    return { step, message, cause: error instanceof FieldNotFound ? 'wildcard' : 'error' }
  }
}

/** Marks a patch as the reason that its resource is left out. */
export function markHolding(step: PatchStep): void {
  step.detail = { ...step.detail, holds: true }
}
