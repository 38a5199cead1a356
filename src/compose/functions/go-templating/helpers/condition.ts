import { listAt, stringAt, valueAt, type Path } from '../../../../go/path.ts'
import { Time, toTime } from '../../../../go/sprig/time-values.ts'
import { fn, recovering } from '../../../../go/template/function.ts'
import { formatTime, RFC3339 } from '../../../../go/time/layout.ts'
import { UTC } from '../../../../go/time/zone.ts'
import { Struct, Typed, type Operand } from '../../../../go/typed.ts'
import type { Value, ValueMap } from '../../../../go/value.ts'
import { hasReadableStatus } from '../../../status.ts'

/** Kubernetes' `metav1.Time`. */
class KubeTime extends Time {
  constructor(text = '') {
    const time = recovering(
      () => toTime(RFC3339, text),
      () => new Time(),
    )
    super(time.nanos, UTC, 'v1.Time')
  }

  override json(): Operand {
    return this.isZero ? null : formatTime(this, RFC3339)
  }
}

/** Crossplane's `Condition`. Its status has a type of its own, so `upper` and the like refuse it. */
class Condition extends Struct {
  constructor(type: string, found: Value | undefined) {
    const generation = valueAt(found, ['observedGeneration'])
    super('common.Condition', {
      Type: new Typed('common.ConditionType', type),
      Status: new Typed('v1.ConditionStatus', found === undefined ? 'Unknown' : (stringAt(found, 'status') ?? '')),
      LastTransitionTime: new KubeTime(stringAt(found, 'lastTransitionTime')),
      Reason: new Typed('common.ConditionReason', stringAt(found, 'reason') ?? ''),
      Message: stringAt(found, 'message') ?? '',
      ObservedGeneration: typeof generation === 'bigint' ? generation : 0n,
    })
  }

  override json(): Operand {
    const set = Object.entries(this.value).filter(([, value]) => value !== '' && value !== 0n)
    return Object.fromEntries(set.map(([name, value]) => [name[0]!.toLowerCase() + name.slice(1), value]))
  }
}

/** It takes an entry of `.observed.resources`, or the object itself. */
function conditionsPath(resource: Operand): Path {
  const wrapped = valueAt(resource as ValueMap, ['resource', 'status']) !== undefined
  return wrapped ? ['resource', 'status', 'conditions'] : ['status', 'conditions']
}

export const getResourceCondition = fn(
  'type string, resource dict',
  (type, resource, { budget }) => {
    const conditions = listAt(resource as ValueMap, ...conditionsPath(resource))
    budget.spend(50 + conditions.length)
    // One malformed condition hides them all.
    if (!hasReadableStatus({ status: { conditions } })) return new Condition(type, undefined)
    return new Condition(
      type,
      conditions.find((condition) => stringAt(condition, 'type') === type),
    )
  },
  { selects: ([, resource = null]) => ({ from: 1, path: conditionsPath(resource), derived: true }) },
)
