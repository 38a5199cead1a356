import { publishSecret } from '../../compose/publish.ts'
import { DELETING, isPaused, PAUSED, reconcileError, SUCCESS } from '../../compose/status.ts'
import { encodeBase64 } from '../../go/base64.ts'
import { goMessage } from '../../go/error.ts'
import { mapAt } from '../../go/path.ts'
import { withCondition } from '../../kube/conditions.ts'
import {
  annotation,
  EXTERNAL_NAME,
  isDeleting,
  MANAGED_FINALIZER,
  nameOf,
  refOf,
  withAnnotation,
  withFinalizer,
  type KubeObject,
} from '../../kube/object.ts'
import type { ManagedSummary } from '../../trace/kinds/provider.ts'
import { inCluster, objectKey } from '../../trace/place.ts'
import type { Recorder } from '../../trace/recorder.ts'
import type { Fidelity } from '../../trace/step.ts'
import type { Cluster } from '../cluster.ts'
import { observeBuiltin, withDefaults } from './builtins.ts'
import { managedModelFor } from './managed-models.ts'
import type { Model, Observation } from './model.ts'

/** One pass of a modelled controller. What it makes up is never refused, so that it raises no alarm. */
class ModelPass {
  readonly step: Recorder<'reconcile'>
  private readonly cluster: Cluster
  private object: KubeObject

  constructor(
    object: KubeObject,
    controller: 'managed' | 'other',
    fidelity: Fidelity,
    cluster: Cluster,
    round: Recorder,
  ) {
    const ref = refOf(object)
    this.step = round.begin(
      'reconcile',
      `${ref.kind} ${ref.name}`,
      { controller },
      { subject: inCluster(ref), fidelity },
    )
    this.cluster = cluster
    this.object = object
  }

  /** The controller of a built-in kind. Its status tells of the generation that has the defaults. */
  async run(observation: Observation): Promise<void> {
    await this.save(withDefaults(this.object, observation))
    await this.report(observeBuiltin(this.object) ?? observation)
  }

  private async report({ status, conditions = [] }: Observation): Promise<void> {
    const object = { ...this.object, status: { ...mapAt(this.object, 'status'), ...status } }
    const time = this.cluster.timestamp
    await this.save(
      conditions.reduce((result: KubeObject, condition) => withCondition(result, condition, time), object),
      'status',
    )
  }

  /** The managed reconciler around a model. Gives the seconds until its observation changes by itself. */
  async manage(model: Model): Promise<number | undefined> {
    const [before, { server: store, now }] = [this.object, this.cluster]
    if (isPaused(before)) return this.conclude('paused', { conditions: [{ ...PAUSED, message: undefined }] })
    if (isDeleting(before)) {
      await this.conclude('deleted', { conditions: [DELETING, SUCCESS] })
      return this.save(withFinalizer(this.object, MANAGED_FINALIZER, false))
    }
    const named = withAnnotation(before, EXTERNAL_NAME, annotation(before, EXTERNAL_NAME) || nameOf(before))
    await this.save(withFinalizer(named, MANAGED_FINALIZER, true))
    try {
      const observation = model(this.object, { store, step: this.step, now })
      const details = Object.entries(observation.connectionDetails ?? {})
      await publishSecret(
        this.object,
        Object.fromEntries(details.map(([key, text]) => [key, encodeBase64(text)])),
        'update',
        store,
        this.step,
      )
      const conditions = [...(observation.conditions ?? []), SUCCESS]
      await this.conclude(before.status === undefined ? 'created' : 'observed', { ...observation, conditions })
      return observation.changesIn
    } catch (error) {
      this.step.end('failed', goMessage(error))
      return this.conclude('failed', { conditions: [reconcileError(goMessage(error))] })
    }
  }

  private async conclude(summary: ManagedSummary, observation: Observation): Promise<undefined> {
    const before = this.object
    await this.report(observation)
    this.step.detail = {
      ...this.step.detail,
      summary: summary === 'observed' && this.object === before ? 'quiet' : summary,
    }
  }

  private async save(object: KubeObject, subresource?: 'status'): Promise<undefined> {
    if (object === this.object) return
    this.object = await this.cluster.server.update(object, {
      manager: 'controller',
      step: this.step,
      subresource,
      lenient: true,
    })
  }
}

/** Acts on the objects that are not Upjet's. Gives what each one that waits for a time has yet to wait. */
export async function runModels(objects: readonly KubeObject[], cluster: Cluster, round: Recorder): Promise<string[]> {
  const timers: string[] = []
  for (const object of objects) {
    const [builtin, managed] = [observeBuiltin(object), managedModelFor(object)]
    if (builtin !== undefined) await new ModelPass(object, 'other', 'modelled', cluster, round).run(builtin)
    else if (managed !== undefined) {
      const wait = await new ModelPass(object, 'managed', managed.fidelity, cluster, round).manage(managed.model)
      if (wait !== undefined) timers.push(`${objectKey(refOf(object))} ${wait}`)
    }
  }
  return timers
}
