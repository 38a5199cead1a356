import { uidOf } from '../compose/metadata.ts'
import { changes, type Change } from '../go/diff.ts'
import { conditionOf } from '../kube/conditions.ts'
import { annotation, isDeleting, refOf, RESOURCE_NAME, type KubeObject } from '../kube/object.ts'
import { applyEdit } from '../simulate/edit-world.ts'
import type { CloudObject } from '../simulate/provider-port.ts'
import { withServerFields } from '../simulate/server/bookkeeping.ts'
import { Simulation, type Phase } from '../simulate/simulation.ts'
import type { Rejection } from '../simulate/user.ts'
import type { Verdict } from '../trace/kinds/cluster.ts'
import type { ObjectRef } from '../trace/place.ts'
import { loadWorkspace } from '../workspace/read.ts'
import type { File } from '../workspace/workspace.ts'
import { execute } from './run.ts'
import type { Settings } from './settings.ts'

export type EffectAction = 'delete' | 'create' | 'update'

/** What an edit does to one object in the cluster. One that is replaced is both deleted and created. */
interface ObjectEffect {
  readonly action: EffectAction
  readonly ref: ObjectRef
  /** Its name in the Composition. */
  readonly resource: string | undefined
  /** Without the status and the API server's bookkeeping. A creation or a deletion has one, with an empty path. */
  readonly fields: readonly Change[]
  /** Its deletion has begun, and a finalizer holds it up. */
  readonly stuck: boolean
}

interface CloudEffect {
  readonly action: EffectAction
  readonly type: string
  readonly id: string
  readonly fields: readonly Change[]
}

/** An object that the edit leaves with `Synced=False`, or with another reason for it than before. */
interface NewFailure {
  readonly ref: ObjectRef
  readonly resource: string | undefined
  readonly message: string
}

/** Deletions come first in each list. */
interface EditEffects {
  readonly verdict: Verdict
  readonly objects: readonly ObjectEffect[]
  readonly cloud: readonly CloudEffect[]
  readonly failures: readonly NewFailure[]
  readonly rejected: readonly Rejection[]
}

export type WhatIfResult = EditEffects | { readonly error: string }

const ORDER: readonly EffectAction[] = ['delete', 'create', 'update']

function deletionsFirst<Effect extends { action: EffectAction }>(effects: Effect[]): Effect[] {
  return effects.sort((a, b) => ORDER.indexOf(a.action) - ORDER.indexOf(b.action))
}

/** Each thing before and after, by its identity. */
function paired<T>(
  before: readonly T[],
  after: readonly T[],
  identify: (item: T) => string,
): [T | undefined, T | undefined, T][] {
  const [old, next] = [before, after].map((items) => new Map(items.map((item) => [identify(item), item])))
  return Array.from(new Map([...old!, ...next!]), ([id, either]) => [old!.get(id), next!.get(id), either])
}

function actionOf(before: unknown, after: unknown): EffectAction {
  return after === undefined ? 'delete' : before === undefined ? 'create' : 'update'
}

function manifestOf(object: KubeObject | undefined): KubeObject | undefined {
  if (object === undefined || isDeleting(object)) return undefined
  const { status: _status, ...manifest } = withServerFields(object, undefined)
  return manifest
}

function objectEffects(before: Phase, after: Phase): ObjectEffect[] {
  return paired(before.objects, after.objects, uidOf).flatMap(([old, next, either]) => {
    const [from, to] = [manifestOf(old), manifestOf(next)]
    const fields = changes(from, to)
    const stuck = next !== undefined && isDeleting(next)
    return fields.length === 0
      ? []
      : { action: actionOf(from, to), ref: refOf(either), resource: annotation(either, RESOURCE_NAME), fields, stuck }
  })
}

function cloudEffects(before: Phase, after: Phase): CloudEffect[] {
  return paired(before.cloud, after.cloud, ({ type, id }: CloudObject) => `${type} ${id}`).flatMap(
    ([old, next, { type, id }]) => {
      const fields = changes(old?.attributes, next?.attributes)
      return fields.length === 0 ? [] : { action: actionOf(old, next), type, id, fields }
    },
  )
}

function failureOf(object: KubeObject | undefined): string | undefined {
  const synced = conditionOf(object, 'Synced')
  return synced?.status === 'False' ? (synced.message ?? synced.reason) : undefined
}

function newFailures(before: Phase, after: Phase): NewFailure[] {
  return paired(before.objects, after.objects, uidOf).flatMap(([old, next, either]) => {
    const message = failureOf(next)
    return message === undefined || message === failureOf(old)
      ? []
      : { ref: refOf(either), resource: annotation(either, RESOURCE_NAME), message }
  })
}

/** Plays the pinned files to their end, applies the edited ones to that world, and says what came of it. */
export async function whatIf(
  pinned: readonly File[],
  edited: readonly File[],
  settings: Settings,
): Promise<WhatIfResult> {
  const workspace = await loadWorkspace(edited)
  const broken = workspace.diagnostics.find(({ severity }) => severity === 'error')
  if (broken !== undefined) return { error: broken.message }
  const { result, error = '' } = await execute('simulate', pinned, settings, async (context): Promise<EditEffects> => {
    const simulation = await Simulation.play(context)
    const before = simulation.phases.at(-1)!
    const after = await simulation.next('Apply the edit', (stage) => applyEdit(context.workspace, workspace, stage))
    return {
      verdict: after.verdict,
      objects: deletionsFirst(objectEffects(before, after)),
      cloud: deletionsFirst(cloudEffects(before, after)),
      failures: newFailures(before, after),
      rejected: after.rejected,
    }
  })
  return result ?? { error }
}
