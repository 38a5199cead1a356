import type { ExternalName } from '../../../../src/catalog/external-name.ts'
import type { Formula } from '../../../../src/catalog/formula.ts'
import { either, EXTERNAL_NAME, parameter, part, state, unlessSet } from '../formulas.ts'
import { templated } from '../id-template.ts'
import { custom, onceNamed, type Strategies } from './upjet.ts'

const ID = state('id', 'id in tfstate cannot be empty')
const SUBSCRIPTION: Formula = { get: 'setup.configuration.subscription_id' }

const needed = (name: string): Formula => parameter(name, `cannot get ${name}`)
const essential = (name: string): Formula => parameter(name, `${name} is required to construct the resource ID`)
const last = (path: Formula): Formula => part(path, '/', -1)
const named = (...id: Formula[]): ExternalName => custom({ argument: 'name', id, name: last(ID) })

/** The start of a resource ID, in the subscription and resource group of another. */
function beside(other: Formula): Formula {
  return ['/subscriptions/', part(other, '/', 2), '/resourceGroups/', part(other, '/', 4), '/providers/']
}

// Hosts are those of Azure's public cloud, as the simulated ProviderConfig names no other.
const VAULT: Formula = ['https://', last(needed('key_vault_id')), '.vault.azure.net/']
const ACCOUNT = either(parameter('storage_account_name'), {
  when: parameter('storage_account_id'),
  use: last(parameter('storage_account_id')),
  otherwise: { fail: 'cannot get storage_account_name or storage_account_id' },
})
const storage = (service: string, account = ACCOUNT): Formula => ['https://', account, `.${service}.core.windows.net/`]

export const AZURE_STRATEGIES: Strategies = {
  storageBlob: () => named(storage('blob'), needed('storage_container_name'), '/', EXTERNAL_NAME),
  storageContainer: () => named(storage('blob'), EXTERNAL_NAME),
  storageQueue: () => named(storage('queue'), EXTERNAL_NAME),
  storageShare: () => named(storage('file'), EXTERNAL_NAME),
  storageDataLakeGen2Filesystem: () => named(storage('dfs', last(needed('storage_account_id'))), EXTERNAL_NAME),

  keyVaultURLIDWithoutVersionConfFn: (collection) => named(VAULT, `${collection}/`, needed('name')),
  keyVaultURLIDConf: (collection) => {
    const versioned = either(parameter('version'), part(EXTERNAL_NAME, '/', 1))
    return custom({
      id: { when: VAULT, use: { when: versioned, use: [VAULT, `${collection}/`, EXTERNAL_NAME] } },
      name: { split: ID, on: '/', from: -2 },
    })
  },
  keyVaultAccessPolicy: () => {
    const application = (source: typeof state, separator: string): Formula => ({
      when: source('application_id'),
      use: [separator, source('application_id')],
    })
    return custom({
      id: [needed('key_vault_id'), '/objectId/', needed('object_id'), application(parameter, '/applicationId/')],
      name: [state('object_id', 'cannot get object_id'), application(state, '/')],
    })
  },

  aiFoundryProjectExternalName: () =>
    named(beside(essential('ai_services_hub_id')), 'Microsoft.MachineLearningServices/workspaces/', EXTERNAL_NAME),
  apiManagementSubscription: () => ({
    ...onceNamed(
      templated(
        '',
        '/subscriptions/{{ .setup.configuration.subscription_id }}/resourceGroups/{{ .parameters.resource_group_name }}' +
          '/providers/Microsoft.ApiManagement/service/{{ .parameters.api_management_name }}' +
          '/subscriptions/{{ .external_name }}',
      ),
    ),
    fills: unlessSet({ subscription_id: EXTERNAL_NAME, display_name: EXTERNAL_NAME }),
  }),
  managementGroupSubscriptionAssociation: () => {
    const [group, subscription] = [part(EXTERNAL_NAME, '/', 0), part(EXTERNAL_NAME, '/', 1)]
    const id = ['/providers/Microsoft.Management/managementGroups/', group, '/subscriptions/', subscription]
    return custom({ id: { when: subscription, use: id }, name: [part(ID, '/', -3), '/', last(ID)] })
  },
  mongoDatabaseBasedId: (argument, collection) => {
    const database = needed('cosmos_mongo_database_id')
    return custom({
      argument,
      id: [{ split: database, on: '/', from: 0, to: 9 }, `/${collection}/`, last(database), '.', EXTERNAL_NAME],
      name: part(last(ID), '.', 1),
    })
  },
  mssqlManagedInstanceFailoverGroupExternalName: () =>
    named(
      beside(essential('managed_instance_id')),
      'Microsoft.Sql/locations/',
      { replace: { lower: essential('location') }, all: ' ', by: '' },
      '/instanceFailoverGroups/',
      EXTERNAL_NAME,
    ),
  policyDefinitionExternalName: (collection) =>
    named(
      either(parameter('management_group_id'), ['/subscriptions/', SUBSCRIPTION]),
      `/providers/Microsoft.Authorization/${collection}/`,
      EXTERNAL_NAME,
    ),
}
