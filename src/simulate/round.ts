import { reconcileComposite } from '../compose/reconcile.ts'
import { loadOnce } from '../go/load-once.ts'
import { refOf, typeOf, type KubeObject } from '../kube/object.ts'
import type { ObjectRef } from '../trace/place.ts'
import type { Recorder } from '../trace/recorder.ts'
import type { Cluster } from './cluster.ts'
import { collectGarbage } from './garbage-collector.ts'
import type { Provider } from './provider-port.ts'

const claimsModule = (): Promise<typeof import('../compose/claim/reconcile.ts')> =>
  import('../compose/claim/reconcile.ts')
const modelsModule = (): Promise<typeof import('./models/run.ts')> => import('./models/run.ts')

/** Runs every controller once: claims, then XRs, then managed resources, then the garbage collector. */
export class Rounds {
  /** How long each thing that waits for a time to pass has yet to wait, after the last round. */
  timers: readonly string[] = []
  private readonly cluster: Cluster
  private readonly provider: Provider | undefined
  private readonly taken = new Map<string, boolean>()

  constructor(cluster: Cluster, provider: Provider | undefined) {
    this.cluster = cluster
    this.provider = provider
  }

  async run(phase: Recorder): Promise<Recorder> {
    const { cluster } = this
    const number = ++cluster.rounds
    const round = phase.begin('round', `Round ${number}`, { number })
    // Even an object that nothing reconciles is looked at.
    round.operate(cluster.server.records.size * 4)
    const control = cluster.control()
    for (const ref of this.refsFor('claim')) {
      const { reconcileClaim } = await loadOnce(claimsModule)
      await reconcileClaim(ref, control, round)
    }
    if (cluster.strays.length > 0) {
      const { adoptObserved } = await import('./adopt.ts')
      await adoptObserved(cluster.strays.splice(0), cluster, round)
    }
    for (const ref of this.refsFor('composite')) await reconcileComposite(ref, control, round)
    if (this.provider !== undefined) await this.runProviders(this.provider, round)
    await collectGarbage(cluster.server, round)
    cluster.advanceClock()
    return round
  }

  /** An XR that is composed meanwhile takes its turn after the others. Each is read in the version that is stored. */
  private *refsFor(controller: 'claim' | 'composite'): Generator<ObjectRef> {
    for (const { object } of this.cluster.server.records.all()) {
      const facts = this.cluster.factsOf(typeOf(object))
      if (facts.controller === controller && facts.kind.served) yield refOf(object)
    }
  }

  private async runProviders(provider: Provider, round: Recorder): Promise<void> {
    const upjet: ObjectRef[] = []
    const others: KubeObject[] = []
    for (const object of this.cluster.server.objects()) {
      const ref = refOf(object)
      const { controller, kind } = this.cluster.factsOf(ref)
      if (controller !== undefined || (!kind.hasStatus && kind.definedBy === undefined)) continue
      const type = `${ref.apiVersion} ${ref.kind}`
      if (!this.taken.has(type)) this.taken.set(type, await provider.takes(object))
      if (this.taken.get(type)) upjet.push(ref)
      else others.push(object)
    }
    await provider.round(upjet, round)
    this.timers = others.length === 0 ? [] : await (await loadOnce(modelsModule)).runModels(others, this.cluster, round)
  }
}
