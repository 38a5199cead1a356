import type { Catalog } from '../catalog/catalog.ts'
import { typeOf, type KubeObject } from '../kube/object.ts'
import type { Diagnostic } from '../trace/diagnostic.ts'
import type { Verdict } from '../trace/kinds/cluster.ts'
import type { Recorder } from '../trace/recorder.ts'
import { documentsOf, type Document, type DocumentRole, type Workspace } from '../workspace/workspace.ts'
import { Cluster, type ClusterSettings } from './cluster.ts'
import { Fingerprints } from './fingerprint.ts'
import type { CloudObject, Provider } from './provider-port.ts'
import { Rounds } from './round.ts'
import { DEFAULT_SCENARIO, MAX_ROUNDS, type Scenario } from './scenario/scenario.ts'
import type { Stage } from './events.ts'
import { User, type Rejection } from './user.ts'
import { INTERRUPTED, judge, NO_RECURRENCE, type Judgement, type Moment } from './verdict.ts'

/** How a phase ended, and the world as it then stood. */
export interface Phase {
  readonly verdict: Verdict
  readonly rounds: number
  readonly objects: readonly KubeObject[]
  readonly cloud: readonly CloudObject[]
  readonly rejected: readonly Rejection[]
}

export interface SimulationContext {
  readonly workspace: Workspace
  readonly catalog: Catalog
  readonly root: Recorder
  readonly settings: ClusterSettings
}

const STORED_ROLES: ReadonlySet<DocumentRole> = new Set(['xr', 'observed', 'required', 'credentials'])

/** Whether a pasted document becomes an object in the cluster. */
export function isStored({ role }: Document): boolean {
  return STORED_ROLES.has(role)
}

async function scenarioOf({ workspace, root }: SimulationContext): Promise<Scenario> {
  const [document, ...others] = documentsOf(workspace, 'scenario')
  if (document === undefined) return DEFAULT_SCENARIO
  const errors: Diagnostic[] = []
  const scenario = (await import('./scenario/read.ts')).readScenario(document, others, errors)
  for (const error of errors) root.report(error)
  return scenario
}

/** Whether the paste defines or composes a kind of XR, and has none that a controller would take. */
function lacksComposite(workspace: Workspace, cluster: Cluster): boolean {
  const { documents } = workspace
  if (documentsOf(workspace, 'composition').length === 0)
    return documents.length > 0 && documents.every(({ role }) => role === 'xrd')
  return documentsOf(workspace, 'xr').every(({ value }) => cluster.factsOf(typeOf(value)).controller === undefined)
}

/** A world of a cluster, providers and a cloud, which goes through one phase after another. */
export class Simulation {
  readonly phases: Phase[] = []
  private readonly root: Recorder
  private readonly cluster: Cluster
  private readonly provider: Provider | undefined
  private readonly rounds: Rounds
  private readonly fingerprints = new Fingerprints()

  private constructor(root: Recorder, cluster: Cluster, provider: Provider | undefined) {
    this.root = root
    this.cluster = cluster
    this.provider = provider
    this.rounds = new Rounds(cluster, provider)
  }

  /** Applies the pasted objects, then plays the Scenario to its end. */
  static async play(context: SimulationContext): Promise<Simulation> {
    const { workspace, root, settings } = context
    const scenario = await scenarioOf(context)
    const cluster = new Cluster(workspace, scenario, settings)
    const step = root.begin('phase', 'Apply the workspace', { index: 0 })
    const { catalog } = context
    const world = {
      store: cluster.server,
      scenario,
      workspace,
      catalog,
      seed: settings.seed,
      now: () => cluster.timestamp,
      step,
    }
    const provider =
      scenario.providers === 'none' ? undefined : await (await import('./provider/index.ts')).createProvider(world)
    const simulation = new Simulation(root, cluster, provider)
    const user = new User(cluster)
    for (const document of workspace.documents.filter(isStored)) await user.submit(document, step)
    await simulation.finish(step, user, scenario.events[0]?.after)
    for (const [index, event] of scenario.events.entries()) {
      const { describeEvent, runEvent } = await import('./events.ts')
      await simulation.next(describeEvent(event), (stage) => runEvent(event, stage), scenario.events[index + 1]?.after)
    }
    const isIdle = !root.trace.steps.some((each) => each.kind === 'reconcile' && each.detail.controller === 'composite')
    if (isIdle && lacksComposite(workspace, cluster)) {
      await (await import('../compose/nothing.ts')).reportNothingToCompose(workspace, root, catalog)
    }
    return simulation
  }

  /** One more phase. It takes exactly `length` rounds if that is given, and otherwise ends when a state recurs. */
  async next(title: string, start: (stage: Stage) => Promise<void>, length?: number): Promise<Phase> {
    const { cluster, provider } = this
    const [phase, user] = [this.root.begin('phase', title, { index: this.phases.length }), new User(cluster)]
    await start({ cluster, provider, user, phase })
    return this.finish(phase, user, length)
  }

  private async finish(step: Recorder<'phase'>, user: User, length: number | undefined): Promise<Phase> {
    const seen = new Map<string, Moment>()
    let judgement: Judgement | undefined
    let round: Recorder | undefined
    let rounds = 0
    for (; ; rounds++) {
      if (judgement === undefined) {
        const objects = this.cluster.server.objects()
        const { memory = null, issued = new Map(), cloudWrites = 0 } = this.provider?.state() ?? {}
        const state = this.fingerprints.of(objects, [memory, this.rounds.timers], issued)
        const first = seen.get(state)
        seen.set(state, { rounds, cloudWrites })
        if (first !== undefined && round !== undefined)
          judgement = judge(first, { rounds, cloudWrites }, round.step, objects)
      }
      if (length === undefined ? judgement !== undefined || rounds === MAX_ROUNDS : rounds === length) break
      round = await this.rounds.run(step)
    }
    const { verdict, reason, period } = judgement ?? (length === undefined ? NO_RECURRENCE : INTERRUPTED)
    step.detail = { ...step.detail, verdict, period, interrupted: judgement === undefined && length !== undefined }
    step.end('applied', reason)
    const phase = {
      verdict,
      rounds,
      objects: this.cluster.server.objects(),
      cloud: this.provider?.cloud() ?? [],
      rejected: user.rejected,
    }
    this.phases.push(phase)
    return phase
  }
}
