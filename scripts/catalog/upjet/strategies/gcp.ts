import type { ExternalName } from '../../../../src/catalog/external-name.ts'
import type { Formula } from '../../../../src/catalog/formula.ts'
import { either, EXTERNAL_NAME, parameter, part, state } from '../formulas.ts'
import { custom, type Strategies } from './upjet.ts'

/** Sets `name` from an external name whose `parent` part is `collection`. */
function nameIn(collection: string, parent: Formula): ExternalName {
  return custom({ fills: { name: { when: { equal: [parent, collection] }, use: part(EXTERNAL_NAME, '/', -1) } } })
}

const attachment = (): ExternalName => nameIn('attachments', part({ split: EXTERNAL_NAME, on: '/', from: 1 }, '/', -2))

export const GCP_STRATEGIES: Strategies = {
  apigeeEnvgroupAttachment: attachment,
  apigeeInstanceAttachment: attachment,
  apigeeOrganization: () => nameIn('organizations', { split: EXTERNAL_NAME, on: '/', from: 0, to: -1 }),
  identifierFromProviderWithComputedName: () => custom({ fills: { name: EXTERNAL_NAME } }),
  google_sql_user: () =>
    custom({
      argument: 'name',
      id: [EXTERNAL_NAME, '/', either(parameter('host'), ''), '/', parameter('instance', 'instance: no such field')],
      name: part(state('id', 'cannot get the id field as string in tfstate'), '/', 0),
    }),
}
