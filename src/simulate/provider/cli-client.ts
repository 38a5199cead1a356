import { AVAILABLE } from '../../compose/status.ts'
import { GoError, goMessage } from '../../go/error.ts'
import type { ValueMap } from '../../go/value.ts'
import { within } from '../../go/within.ts'
import { conditionOf, type Condition } from '../../kube/conditions.ts'
import { isDeleting } from '../../kube/object.ts'
import type { Arguments } from '../../terraform/arguments.ts'
import type { Plan } from '../../terraform/plan/plan.ts'
import { cannotBeDestroyed } from '../../terraform/problem.ts'
import { validate } from '../../terraform/validate.ts'
import type { Recorder } from '../../trace/recorder.ts'
import { asApplied, asHalfApplied } from '../cloud/applied.ts'
import { syntaxProblems } from './cli-syntax.ts'
import type { Client, Connection, Observation } from './client.ts'
import { OPERATION_SUCCEEDED, operationFailed } from './conditions.ts'
import { ensureState, externalNameOf, idFor, keepConfig, readArguments } from './configure.ts'
import type { Pass } from './pass.ts'
import { apply, filled, plan, refresh, renamed, setObservation } from './resource.ts'

const FINISHED: Condition = { type: 'AsyncOperation', status: 'True', reason: 'Finished' }

/** The client that writes `main.tf.json` and runs the Terraform CLI on it, which validates on every command. */
export const CLI_CLIENT: Client = {
  repeatsLastError: false,
  recordsApplied: asApplied,
  taints: asHalfApplied,
  connect: (pass) => new CliConnection(pass),
  conditionsAfter: (action, error) => [
    error === undefined
      ? OPERATION_SUCCEEDED
      : operationFailed(action === 'delete' ? 'DestroyFailure' : 'ApplyFailure', error),
    FINISHED,
  ],
}

class CliConnection implements Connection {
  private readonly pass: Pass
  private readonly arguments: Arguments
  private planned: Plan | undefined

  constructor(pass: Pass) {
    const step = pass.step.begin('connect', 'Write main.tf.json', null)
    const context = 'cannot get a terraform workspace for resource'
    this.pass = pass
    this.arguments = within(context, () => readArguments(pass, step))
    const { values } = this.arguments
    const id = within(`${context}: cannot get id`, () => idFor(pass, externalNameOf(pass), values))
    keepConfig(pass, values, step)
    // During deletion an empty state means success, so none is made up.
    if (!isDeleting(pass.object)) ensureState(pass, values, id, step)
  }

  async observe(): Promise<Observation> {
    const { pass } = this
    const imports = !pass.policy.allows('Create') && !pass.policy.allows('Update')
    if (!imports) await this.validate()
    const state = refresh(pass, this.arguments.values)
    if (state === undefined) return { state, upToDate: false }
    if (imports) {
      setObservation(pass, state)
      pass.set(AVAILABLE)
      return { state, upToDate: true }
    }
    return this.nextThing(state)
  }

  /** A pass does only the first that is due: save the external name, become Ready, late-initialize, or plan. */
  private async nextThing(state: ValueMap): Promise<Observation> {
    const { pass } = this
    const done = { state, upToDate: true }
    pass.set(FINISHED)
    const late = filled(pass, state)
    const named = renamed(pass, late ?? pass.object, state)
    if (named !== undefined) {
      if (pass.policy.allows('LateInitialize')) return { ...done, lateInitialized: named }
      await pass.save(named, pass.step.begin('late-initialize', 'Save the external name', null))
    }
    setObservation(pass, state)
    if (conditionOf(pass.object, 'Ready')?.reason !== AVAILABLE.reason) {
      pass.set(AVAILABLE)
      return done
    }
    if (late !== undefined) return { ...done, lateInitialized: late }
    if (isDeleting(pass.object)) return done
    this.planned = plan(pass, this.arguments.values, this.arguments.ignored)
    if (this.planned.action === 'replace' || pass.memory.tainted)
      throw new GoError(`cannot run plan: plan failed: ${this.refusal()}`)
    return { state, upToDate: this.planned.action === 'no-op' }
  }

  perform(step: Recorder<'cloud-write'>): void {
    const { action } = step.detail
    const { pass } = this
    if (action === 'create') this.planned = plan(pass, this.arguments.values, this.arguments.ignored, step)
    try {
      apply(pass, this.planned, step)
    } catch (caught) {
      throw new GoError(`${action === 'delete' ? 'destroy' : 'apply'} failed: ${goMessage(caught)}: `)
    }
  }

  private async validate(): Promise<void> {
    const { pass } = this
    // Without the pack, the rest of the validation still stands.
    const checks = await pass.world.catalog.valueChecks(pass.kind.facts).catch(() => ({}))
    const unreadable = syntaxProblems(pass.ref.name, this.arguments.values)
    const problems =
      unreadable.length > 0 ? unreadable : validate(pass.kind.facts.schema, this.arguments.values, checks)
    const step = pass.step.begin('validate-config', 'Validate main.tf.json', { problems })
    step.read(pass.placeIn('config'), pass.memory.config)
    if (problems.length === 0) return
    step.end('failed', problems.map(({ summary, detail }) => `${summary}: ${detail}`).join('\n'))
    throw new GoError(`cannot run refresh: refresh failed: ${step.message}`)
  }

  private refusal(): string {
    const { summary, detail } = cannotBeDestroyed(this.pass.kind.facts.schema.type, this.pass.ref.name)
    return `${summary}: ${detail}`
  }
}
