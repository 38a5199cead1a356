import { CREATING, DELETING, isPaused, PAUSED, reconcileError, SUCCESS } from '../../compose/status.ts'
import { GoError, goMessage } from '../../go/error.ts'
import { loadOnce } from '../../go/load-once.ts'
import { jsonEqual } from '../../go/value.ts'
import type { Condition } from '../../kube/conditions.ts'
import {
  annotation,
  finalizersOf,
  isDeleting,
  MANAGED_FINALIZER,
  withAnnotation,
  withFinalizer,
} from '../../kube/object.ts'
import type { KubeObject } from '../../kube/object.ts'
import type { ManagedSummary } from '../../trace/kinds/provider.ts'
import type { Connection, Observation } from './client.ts'
import { publishConnection } from './connection.ts'
import { initialize } from './initializers.ts'
import { startOperation } from './operations.ts'
import type { Pass } from './pass.ts'
import { needsResolving, sitesOf } from './reference-sites.ts'

const referencesModule = (): Promise<typeof import('./references.ts')> => import('./references.ts')

const PENDING = 'crossplane.io/external-create-pending'
const SUCCEEDED = 'crossplane.io/external-create-succeeded'
const FAILED = 'crossplane.io/external-create-failed'

/** How the reconciler reports an error at one of its stages. */
interface Stage {
  /** That of the warning event. */
  readonly reason: string
  /** What the `Synced` condition puts before the error. */
  readonly prefix?: string
  readonly ready?: Condition
}

const STAGES = {
  policy: { reason: 'CannotUseInvalidManagementPolicy' },
  initialize: { reason: 'CannotInitializeManagedResource' },
  unfinished: { reason: 'CannotInitializeManagedResource', ready: CREATING },
  references: { reason: 'CannotResolveResourceReferences' },
  connect: { reason: 'CannotConnectToProvider', prefix: 'connect failed' },
  observe: { reason: 'CannotObserveExternalResource', prefix: 'observe failed' },
  publish: { reason: 'CannotPublishConnectionDetails' },
  save: { reason: 'CannotUpdateManagedResource', prefix: 'cannot update managed resource' },
  create: { reason: 'CannotCreateExternalResource', prefix: 'create failed', ready: CREATING },
  update: { reason: 'CannotUpdateExternalResource', prefix: 'update failed' },
  delete: { reason: 'CannotDeleteExternalResource', prefix: 'delete failed', ready: DELETING },
} satisfies Record<string, Stage>

/** One pass of Crossplane's managed reconciler. */
export class ManagedReconcile {
  /** The stage under way, which says how an error is reported. */
  private stage: Stage = STAGES.policy
  private readonly pass: Pass

  constructor(pass: Pass) {
    this.pass = pass
  }

  async run(): Promise<ManagedSummary> {
    const { pass } = this
    try {
      const summary = await this.reconcile()
      this.stage = STAGES.save
      await pass.saveStatus()
      return summary
    } catch (caught) {
      return this.fail(goMessage(caught))
    }
  }

  private async fail(error: string): Promise<ManagedSummary> {
    const { pass, stage } = this
    const message = stage.prefix === undefined ? error : `${stage.prefix}: ${error}`
    pass.event('Warning', stage.reason, error)
    if (stage.ready !== undefined) pass.mark(stage.ready)
    pass.mark(reconcileError(message))
    await pass.saveStatus().catch(goMessage)
    const outcome = stage === STAGES.references ? 'waiting' : 'failed'
    pass.step.end(outcome, message)
    return outcome
  }

  private async reconcile(): Promise<ManagedSummary> {
    const { pass } = this
    const { policy } = pass
    if (policy.paused || isPaused(pass.object)) return this.pause()
    if (policy.error !== undefined) throw new GoError(policy.error)
    const deleting = isDeleting(pass.object)
    if (deleting && !policy.allows('Delete')) return this.release('orphaned')

    this.stage = STAGES.initialize
    await initialize(pass)
    this.stage = STAGES.unfinished
    refuseUnfinishedCreate(pass.object)
    this.stage = STAGES.references
    const sites = deleting ? [] : sitesOf(pass.object, pass.kind.facts).filter(needsResolving)
    if (sites.length > 0) await (await loadOnce(referencesModule)).resolveReferences(pass, sites)
    this.stage = STAGES.connect
    const connection = pass.kind.client.connect(pass)
    this.stage = STAGES.observe
    const statusBefore = pass.object.status
    const observation = await connection.observe()
    const exists = observation.state !== undefined
    if (!exists && policy.observeOnly) throw new GoError('external resource does not exist')
    if (deleting) return this.delete(connection, exists)
    const observed = pass.object.status !== statusBefore

    this.stage = STAGES.publish
    await publishConnection(pass, observation.state)
    this.stage = STAGES.save
    const held = withFinalizer(pass.object, MANAGED_FINALIZER, true)
    if (held !== pass.object) await pass.save(held, pass.step)
    if (!exists && policy.allows('Create')) return this.create(connection)
    const saved = policy.allows('LateInitialize') ? await this.lateInitialize(observation) : undefined
    if (!observation.upToDate && policy.allows('Update')) return this.update(connection)
    pass.mark(SUCCESS)
    return saved ?? (observation.upToDate ? (observed ? 'observed' : 'quiet') : 'drifted')
  }

  private pause(): ManagedSummary {
    const message = 'Reconciliation is paused either through the `spec.managementPolicies` or the pause annotation'
    this.pass.event('Normal', 'ReconciliationPaused', message)
    this.pass.mark({ ...PAUSED, message: undefined })
    this.pass.step.end('skipped', message)
    return 'paused'
  }

  private async release(summary: ManagedSummary): Promise<ManagedSummary> {
    const { pass } = this
    this.stage = { ...STAGES.save, ready: DELETING }
    await pass.save(withFinalizer(pass.object, MANAGED_FINALIZER, false), pass.step)
    return summary
  }

  private async delete(connection: Connection, exists: boolean): Promise<ManagedSummary> {
    const { pass } = this
    if (finalizersOf(pass.object).length > 1) {
      pass.object = pass.world.store.get(pass.ref) ?? pass.object
      pass.step.end('waiting', 'Other finalizers must be removed first.')
      return 'waiting'
    }
    if (!exists) return this.release('released')
    this.stage = STAGES.delete
    startOperation(pass, connection, 'delete')
    pass.event('Normal', 'DeletedExternalResource', 'Successfully requested deletion of external resource')
    pass.mark(DELETING)
    pass.mark(SUCCESS)
    return 'deleted'
  }

  private async create(connection: Connection): Promise<ManagedSummary> {
    const { pass } = this
    const stamp = (key: string): Promise<void> =>
      pass.save(withAnnotation(pass.object, key, pass.world.now()), pass.step)
    await stamp(PENDING)
    this.stage = STAGES.create
    try {
      startOperation(pass, connection, 'create')
    } catch (caught) {
      await stamp(FAILED)
      throw caught
    }
    await stamp(SUCCEEDED)
    pass.event('Normal', 'CreatedExternalResource', 'Successfully requested creation of external resource')
    pass.mark(CREATING)
    pass.mark(SUCCESS)
    return 'created'
  }

  private async lateInitialize({ lateInitialized, state }: Observation): Promise<ManagedSummary | undefined> {
    if (lateInitialized === undefined) return undefined
    const { pass } = this
    const fillsSpec = !jsonEqual(lateInitialized.spec, pass.object.spec)
    const step = pass.step.begin('late-initialize', fillsSpec ? 'Late-initialize' : 'Save the external name', null)
    step.read(pass.placeIn('state'), state)
    await pass.save(withFinalizer(lateInitialized, MANAGED_FINALIZER, true), step)
    return fillsSpec ? 'late-initialized' : 'observed'
  }

  private update(connection: Connection): ManagedSummary {
    this.stage = STAGES.update
    startOperation(this.pass, connection, 'update')
    this.pass.event('Normal', 'UpdatedExternalResource', 'Successfully requested update of external resource')
    this.pass.mark(SUCCESS)
    return 'updated'
  }
}

function refuseUnfinishedCreate(resource: KubeObject): void {
  const [pending = 0, ...ends] = [PENDING, SUCCEEDED, FAILED].map(
    (key) => Date.parse(annotation(resource, key) ?? '') || 0,
  )
  if (pending > Math.max(...ends)) {
    throw new GoError(`cannot determine creation result - remove the ${PENDING} annotation if it is safe to proceed`)
  }
}
