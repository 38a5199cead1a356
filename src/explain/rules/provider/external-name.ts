import { externalNameFrom, terraformId } from '../../../catalog/external-name.ts'
import { unlessFailing } from '../../../go/error.ts'
import type { ValueMap } from '../../../go/value.ts'
import { annotation, EXTERNAL_NAME } from '../../../kube/object.ts'
import { setupFor } from '../../../simulate/cloud/models/conventions.ts'
import type { Diagnostic } from '../../../trace/diagnostic.ts'
import type { Run } from '../../rule.ts'
import { sourceAt, standingsOf, type Standing } from './standing.ts'

const POLICIES = ['spec', 'managementPolicies']

/** Resources whose cloud object the provider would not find again after a restart. Each is told once. */
export function* externalNames(run: Run): Iterable<Diagnostic> {
  const told = new Set<string>()
  for (const standing of standingsOf(run)) {
    const { name, state, object, policy, pass } = standing
    const saved = annotation(object, EXTERNAL_NAME) ?? ''
    if (state === undefined || pass.outcome !== 'applied' || standing.operation !== undefined || told.has(name))
      continue
    const actual = lostName(standing, state, saved)
    if (actual === undefined) continue
    told.add(name)
    const danger = 'After a restart the provider will create another and lose track of this one.'
    if (policy.allows('LateInitialize')) {
      const message =
        `The external name of ${name} is "${saved}", which no longer exists: it was created again as "${actual}", and ` +
        `this provider release never overwrites the name. ${danger} Set ${EXTERNAL_NAME} to "${actual}".`
      yield { code: 'stale-external-name', severity: 'warning', message, source: sourceAt(standing), step: pass.id }
    } else {
      const message =
        `Without LateInitialize, the ID of ${name}, "${actual}", lives only in the provider's memory. ${danger} ` +
        'Allow LateInitialize in managementPolicies until the external name is saved.'
      const source = sourceAt(standing, POLICIES)
      yield { code: 'external-name-not-saved', severity: 'warning', message, source, step: pass.id }
    }
  }
}

/** The external name that the state gives, unless the saved one leads to the same Terraform ID. */
function lostName({ facts }: Standing, state: ValueMap, saved: string): string | undefined {
  return unlessFailing(() => {
    const actual = externalNameFrom(facts.externalName, state)
    const idOf = (name: string): string => terraformId(facts.externalName, name, state, setupFor(state))
    return actual === saved || idOf(actual) === idOf(saved) ? undefined : actual
  })
}
