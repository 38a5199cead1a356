import { AVAILABLE } from '../../compose/status.ts'
import { GoError, goMessage } from '../../go/error.ts'
import { quote } from '../../go/strconv.ts'
import { jsonEqual, type ValueMap } from '../../go/value.ts'
import { within } from '../../go/within.ts'
import { isDeleting } from '../../kube/object.ts'
import type { Arguments } from '../../terraform/arguments.ts'
import { withStateFuncs } from '../../terraform/plan/behaviours.ts'
import type { Plan } from '../../terraform/plan/plan.ts'
import type { Recorder } from '../../trace/recorder.ts'
import type { Client, Connection, Observation } from './client.ts'
import { OPERATION_SUCCEEDED, operationFailed } from './conditions.ts'
import { ensureState, externalNameOf, idFor, keepConfig, readArguments } from './configure.ts'
import type { Pass } from './pass.ts'
import { apply, filled, plan, refresh, renamed, setObservation } from './resource.ts'

const FAILURES = { create: 'AsyncCreateFailure', update: 'AsyncUpdateFailure', delete: 'AsyncDeleteFailure' } as const

/** The clients that call a Terraform provider in the same process. They never validate. */
export const SDK_CLIENT: Client = {
  repeatsLastError: true,
  connect: (pass) => new SdkConnection(pass),
  conditionsAfter: (action, error) => [
    error === undefined ? OPERATION_SUCCEEDED : operationFailed(FAILURES[action], error),
  ],
}

class SdkConnection implements Connection {
  private readonly pass: Pass
  private readonly values: ValueMap
  private readonly ignored: Arguments['ignored']
  private planned: Plan | undefined

  constructor(pass: Pass) {
    const { kind, ref } = pass
    const step = pass.step.begin('connect', 'Make Terraform arguments', null)
    const context = `failed to get the extended parameters for resource "${ref.namespace ?? ''}/${ref.name}"`
    const { values, ignored } = within(context, () => readArguments(pass, step))
    const written = { ...kind.type.model?.injected, ...values }
    const id = within(`${context}: cannot get ID`, () => idFor(pass, externalNameOf(pass), written))
    this.pass = pass
    // Only the plugin SDK's client drops what `initProvider` alone sets from the diff.
    this.ignored = kind.facts.client === 'framework' ? [] : ignored
    this.values = kind.switches.applyStateFuncToParams ? afterStateFuncs(pass, written, step) : written
    keepConfig(pass, this.values, step)
    ensureState(pass, this.values, id, step)
  }

  observe(): Promise<Observation> {
    const { pass } = this
    const deleting = isDeleting(pass.object)
    const state = refresh(pass, this.values)
    if (!pass.policy.observeOnly && !deleting) this.planned = plan(pass, this.values, this.ignored)
    if (state === undefined) return Promise.resolve({ state, upToDate: false })
    const upToDate = (this.planned?.action ?? 'no-op') === 'no-op'
    pass.set(AVAILABLE)
    setObservation(pass, state)
    if (upToDate && !deleting) {
      pass.set(OPERATION_SUCCEEDED)
      pass.memory.error = undefined
    }
    const late = filled(pass, state)
    const named = renamed(pass, late ?? pass.object, state)
    return Promise.resolve({ state, upToDate, lateInitialized: named ?? late })
  }

  perform(step: Recorder<'cloud-write'>): void {
    const { action } = step.detail
    within(`async ${action} failed`, () => {
      if (action === 'update' && this.planned?.action === 'replace') throw new GoError(this.refusal(this.planned))
      try {
        apply(this.pass, this.planned, step)
      } catch (caught) {
        throw new GoError(`failed to ${action} the resource: [{0 ${goMessage(caught)}  []}]`)
      }
    })
  }

  private refusal({ replacements }: Plan): string {
    if (this.pass.kind.facts.client === 'framework') {
      const fields = replacements.map(({ path }) => `AttributeName("${path[0]}")`)
      return `diff contains fields that require resource replacement: ${[...new Set(fields)].join(', ')}`
    }
    const [causes] = replacements.map(({ key, old, new: next, sensitive }) => {
      const values = sensitive ? '' : ` from ${quote(old)} to ${quote(next)}`
      return `cannot change the value of the argument ${quote(key)}${values}`
    })
    return `refuse to update the external resource because the following update requires replacing it: ${causes}`
  }
}

/** Some Upjet releases ran state functions on the parameters, though the diff runs them again. */
function afterStateFuncs(pass: Pass, written: ValueMap, parent: Recorder): ValueMap {
  const values = withStateFuncs(pass.kind.facts.schema.attributes, written)
  if (!jsonEqual(values, written)) parent.begin('state-function', 'Apply state functions early', { written, values })
  return values
}
