import { reconcileError, SUCCESS } from '../../compose/status.ts'
import { GoError, goMessage } from '../../go/error.ts'
import type { CloudAction } from '../../trace/kinds/provider.ts'
import type { Recorder } from '../../trace/recorder.ts'
import type { Connection } from './client.ts'
import type { Operation, Pass } from './pass.ts'

const TITLES = { create: 'Create', update: 'Update', delete: 'Delete' } as const

/**
 * Starts an asynchronous operation. It reaches the cloud at once or, when all resources observe first, at the end of
 * the round. Its result is known only then, so the error that this throws is the last operation's.
 */
export function startOperation(pass: Pass, connection: Connection, action: CloudAction): void {
  const { kind, world, memory } = pass
  function perform(parent: Recorder): string | undefined {
    const title = `${TITLES[action]} ${kind.facts.schema.type}`
    const step = parent.begin('cloud-write', title, { action }, { fidelity: kind.type.model ? 'modelled' : 'generic' })
    try {
      connection.perform(step)
    } catch (caught) {
      step.end('failed', goMessage(caught))
    }
    return step.message
  }
  if (world.scenario.schedule === 'observeFirst') world.operations.push({ pass, action, run: perform })
  else {
    const error = perform(pass.step)
    world.operations.push({ pass, action, run: () => error })
  }
  if (kind.client.repeatsLastError && memory.error !== undefined) throw new GoError(memory.error)
}

/** Ends an operation as Upjet's callback does. Gives whether it succeeded. */
export async function finishOperation({ pass, action, run }: Operation, round: Recorder): Promise<boolean> {
  const title = `${pass.ref.kind} ${pass.ref.name}: the ${action} ends`
  const options = { subject: pass.place, fidelity: pass.step.fidelity }
  const step = round.begin('operation', title, { action }, options)
  const error = run(step)
  pass.memory.error = error
  if (error !== undefined) {
    step.end('failed', error)
    pass.step.detail = { ...pass.step.detail, summary: 'failed' }
  }
  const stored = pass.world.store.get(pass.ref)
  if (stored !== undefined) {
    pass.object = stored
    for (const condition of pass.kind.client.conditionsAfter(action, error)) pass.set(condition)
    pass.set(error === undefined ? SUCCESS : reconcileError(`${action} failed: ${error}`))
    await pass.saveStatus(step)
  }
  return error === undefined
}
