import type { Model, Service } from '../model.ts'
import { SUBSCRIPTION } from './conventions.ts'

function inResourceGroup(type: string): Model {
  return {
    id: `/subscriptions/${SUBSCRIPTION}/resourceGroups/{resource_group_name}/providers/Microsoft.${type}/{name}`,
  }
}

function inKeyVault(collection: string): Model {
  return { id: `https://{#12}.vault.azure.net/${collection}/{name}/{#32}` }
}

/** The kinds that others often refer to, and whose IDs the catalogue cannot build from their arguments. */
export const service: Service = {
  models: {
    azurerm_user_assigned_identity: inResourceGroup('ManagedIdentity/userAssignedIdentities'),
    azurerm_linux_function_app: inResourceGroup('Web/sites'),
    azurerm_web_pubsub: inResourceGroup('SignalRService/webPubSub'),
    azurerm_key_vault_certificate: inKeyVault('certificates'),
    azurerm_key_vault_key: inKeyVault('keys'),
    azurerm_key_vault_secret: inKeyVault('secrets'),
  },
}
