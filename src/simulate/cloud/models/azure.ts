import { stringAt } from '../../../go/path.ts'
import type { Filler, Model, Service } from '../model.ts'
import { SUBSCRIPTION, UUID } from './conventions.ts'

function inResourceGroup(type: string, name = '{name}', group = '{resource_group_name}'): Model {
  return {
    id: `/subscriptions/${SUBSCRIPTION}/resourceGroups/${group}/providers/Microsoft.${type}/${name}`,
  }
}

function inKeyVault(collection: string, values: Model['values'] = {}): Model {
  return { id: `https://{#12}.vault.azure.net/${collection}/{name}/{#32}`, values }
}

const withoutVersion: Filler = (object) => stringAt(object, 'id')?.replace(/\/[^/]*$/, '')
const asSecret: Filler = (object) => stringAt(object, 'id')?.replace('/certificates/', '/secrets/')

const STORAGE_ENDPOINTS = Object.fromEntries(
  ['blob', 'dfs', 'file', 'queue', 'table'].flatMap((api) => [
    [`primary_${api}_host`, `{name}.${api}.core.windows.net`],
    [`primary_${api}_endpoint`, `https://{name}.${api}.core.windows.net/`],
  ]),
)

/** The kinds that others often refer to, where the catalogue cannot build the ID or the address that those read, and one that makes its own password. */
export const service: Service = {
  models: {
    azurerm_user_assigned_identity: inResourceGroup('ManagedIdentity/userAssignedIdentities'),
    azurerm_linux_function_app: inResourceGroup('Web/sites'),
    azurerm_web_pubsub: inResourceGroup('SignalRService/webPubSub'),
    azurerm_key_vault_certificate: inKeyVault('certificates', { secret_id: asSecret, versionless_id: withoutVersion }),
    azurerm_key_vault_key: inKeyVault('keys', { versionless_id: withoutVersion }),
    azurerm_key_vault_secret: inKeyVault('secrets', { versionless_id: withoutVersion }),
    azurerm_iotcentral_application: inResourceGroup('IoTCentral/iotApps'),
    azurerm_app_service_managed_certificate: inResourceGroup('Web/certificates', '{#12}', '{#8}'),
    azurerm_cosmosdb_sql_role_definition: inResourceGroup(
      'DocumentDB/databaseAccounts/{account_name}/sqlRoleDefinitions',
      UUID,
    ),
    azurerm_mssql_job_agent: inResourceGroup('Sql/servers/{#8}/jobAgents', '{name}', '{#8}'),
    azurerm_postgresql_flexible_server: {
      password: { toggle: 'autoGeneratePassword', secretRef: 'administratorPasswordSecretRef' },
    },
    azurerm_relay_hybrid_connection: inResourceGroup('Relay/namespaces/{relay_namespace_name}/hybridConnections'),
    azurerm_spring_cloud_accelerator: { id: '{spring_cloud_service_id}/applicationAccelerators/{name}' },
    azurerm_spring_cloud_builder: { id: '{spring_cloud_service_id}/buildServices/default/builders/{name}' },
    azurerm_storage_account: { values: STORAGE_ENDPOINTS },
  },
}
