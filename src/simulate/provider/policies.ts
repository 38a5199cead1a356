import { stringAt, valueAt } from '../../go/path.ts'
import { isList } from '../../go/value.ts'
import type { KubeObject } from '../../kube/object.ts'

const ACTIONS = ['Observe', 'Create', 'Update', 'Delete', 'LateInitialize'] as const

type Action = (typeof ACTIONS)[number]

/** The sets that Crossplane accepts beside `*`, by the initials of their actions. */
const SUPPORTED = new Set('O OC OU OD OL OCU OCD OCL OUL OCUD OCUL OCDL OCUDL'.split(' '))

/** What a managed resource's management and deletion policies let its controller do. */
export interface Policy {
  readonly paused: boolean
  /** Crossplane's refusal of the set. */
  readonly error: string | undefined
  readonly observeOnly: boolean
  readonly allows: (action: Action) => boolean
}

export function policyOf(resource: KubeObject, namespaced: boolean): Policy {
  const written = valueAt(resource, ['spec', 'managementPolicies'])
  const listed = new Set(isList(written) ? written.filter((action) => typeof action === 'string') : ['*'])
  const all = listed.size === 1 && listed.has('*')
  const initials = ACTIONS.flatMap((action) => (listed.has(action) ? action.charAt(0) : [])).join('')
  const supported = all || (initials.length === listed.size && SUPPORTED.has(initials))
  // A Delete that is spelled out wins over the deletion policy, which only cluster-scoped kinds have.
  const orphans = all && !namespaced && stringAt(resource, 'spec', 'deletionPolicy') === 'Orphan'
  return {
    paused: listed.size === 0,
    error: supported
      ? undefined
      : `\`spec.managementPolicies\` is set to a value([${[...listed].join(' ')}]) which is not supported. ` +
        'Check docs for supported policies',
    observeOnly: initials === 'O',
    allows: (action) => (all || listed.has(action)) && !(action === 'Delete' && orphans),
  }
}
