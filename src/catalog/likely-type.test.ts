import { expect, test } from 'vitest'
import { likelyType } from './likely-type.ts'

test.each([
  ['repo', 'DeployKey', '', 'forge_repo_deploy_key'],
  ['forge', 'Team', '', 'forge_team'],
  ['users', 'User', '', 'forge_user'],
  ['hook', 'OrganizationHook', '', 'forge_organization_hook'],
  ['samlclient', 'ClientScope', '', 'forge_saml_client_scope'],
  ['net', 'IPv6Range', '', 'forge_net_ipv6_range'],
  ['repo', 'DeployKey', 'Conflicts with forge_team. Import a forge_deploy_key by its ID.', 'forge_deploy_key'],
  ['codespaces', 'Secret', 'Manages a forge_code_spaces_secret.', 'forge_code_spaces_secret'],
])('%s %s', (service, kind, description, type) => {
  expect(likelyType('forge', service, kind, [description])).toBe(type)
})
