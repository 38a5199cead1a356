import type { ExternalName } from '../../../../src/catalog/external-name.ts'
import type { Formula } from '../../../../src/catalog/formula.ts'
import { either, EXTERNAL_NAME, joined, parameter, part, state, unlessSet, withParts } from '../formulas.ts'
import { templated } from '../id-template.ts'
import { attributeAsName, custom, onceNamed, placeholderFill, type Strategies } from './upjet.ts'

const PARTITION: Formula = { get: 'setup.client_metadata.partition' }
const ACCOUNT: Formula = { get: 'setup.client_metadata.account_id' }
const ID = state('id', 'id attribute missing from state file')
const ALIAS: Formula = ['alias/', { trim: EXTERNAL_NAME, prefix: 'alias/' }]

const needed = (name: string): Formula => parameter(name, `${name} cannot be empty`)
const stateField = (name: string): Formula => state(name, `${name} field missing from tfstate`)
const stubbed = (stub: string): ExternalName => custom({ id: either(EXTERNAL_NAME, stub) })
const arn = (service: string, region: string, resource: string): string =>
  `arn:{{ .setup.client_metadata.partition }}:${service}:${region}:{{ .setup.client_metadata.account_id }}:${resource}`

/** Fills one argument from each part of an external name that has just as many. */
function fromParts(separator: string, ...names: string[]): Record<string, Formula> {
  const value = (index: number): Formula =>
    withParts(EXTERNAL_NAME, separator, names.length, part(EXTERNAL_NAME, separator, index))
  return unlessSet(Object.fromEntries(names.map((name, index) => [name, value(index)])))
}

function formatted(argument: string, separator: string, parts: Formula[], nameAt: number): ExternalName {
  const name = part(state('id', 'id in tfstate cannot be empty'), separator, nameAt)
  return custom({ argument, id: joined(separator, parts), name })
}

/** Functions that build a template. */
export const AWS_TEMPLATES: Readonly<Record<string, (...args: string[]) => string>> = {
  fullARNTemplate: (service, resource) => arn(service, '{{ .setup.configuration.region }}', resource),
  regionlessARNTemplate: (service, resource) => arn(service, '', resource),
}

export const AWS_STRATEGIES: Strategies = {
  identifierFromProviderWithDefaultStub: stubbed,
  apiGatewayAccount: () => stubbed('api-gateway-account'),
  cognitoUserPoolClient: () => stubbed('invalidnonemptystring'),
  mqUser: () => stubbed('invalidnonemptystring'),
  opensearchserverlessCollection: () => stubbed('stubcollection9999'),
  opensearchserverlessVpcEndpoint: () => stubbed('vpce-stubvpcendpoint999999'),
  vpcSecurityGroupRule: () => stubbed('sgr-stub'),

  TemplatedStringAsProviderDefinedIdentifier: (template) => onceNamed(templated('', template)),
  FormattedIdentifierFromProvider: (separator, ...keys) => custom({ id: joined(separator, keys.map(needed)) }),
  FormattedIdentifierUserDefinedNameFirst: (argument, separator, ...keys) =>
    formatted(argument, separator, [EXTERNAL_NAME, ...keys.map(needed)], 0),
  FormattedIdentifierUserDefinedNameLast: (argument, separator, ...keys) =>
    formatted(argument, separator, [...keys.map(needed), EXTERNAL_NAME], -1),
  apiGatewayFormattedIdentifier: (prefix, ...keys) => {
    const from = (source: typeof state): Formula[] =>
      keys.map((key) => source(key, `parameter "${key}" cannot be empty`))
    return custom({ id: [prefix && `${prefix}-`, joined('-', from(parameter))], name: joined('/', from(state)) })
  },

  dsqlClusterPeering: () => custom({ name: stateField('identifier') }),
  rdsInstanceState: () => custom({ name: stateField('identifier') }),
  s3BucketIdentifier: () => custom({ name: stateField('bucket') }),
  frameworkNameAsIdentifier: () => custom({ argument: 'name', id: '', name: stateField('name') }),
  codebuildWebhook: () => custom({ fills: { project_name: EXTERNAL_NAME } }),
  eksPodIdentityAssociation: () => custom({ fills: placeholderFill('association_id', 'a-stubassocid123456') }),
  kmsAlias: () => custom({ fills: unlessSet({ name: ALIAS }), id: ALIAS, name: { trim: ID, prefix: 'alias/' } }),

  appConfigEnvironment: () => {
    const environment = withParts(EXTERNAL_NAME, ':', 2, part(EXTERNAL_NAME, ':', 0))
    const fills = unlessSet({ environment_id: { when: EXTERNAL_NAME, use: environment, otherwise: 'tbdeid0' } })
    return { ...stubbed('tbdeid0:tbdeid0'), fills }
  },
  bedrockAgentCoreAgentRuntimeEndpoint: () =>
    custom({
      fills: fromParts(':', 'agent_runtime_id', 'name'),
      id: '',
      name: [stateField('agent_runtime_id'), ':', stateField('name')],
    }),
  bedrockAgentCoreTokenVaultCMK: () =>
    custom({ fills: unlessSet({ token_vault_id: EXTERNAL_NAME }), name: attributeAsName('token_vault_id') }),
  ecrRepositoryCreationTemplate: () =>
    custom({
      fills: { prefix: EXTERNAL_NAME },
      id: either(EXTERNAL_NAME, parameter('prefix', 'field "prefix" field missing from parameters')),
      name: state('prefix', 'attribute "prefix" missing from TF state'),
    }),
  ecsTaskDefinition: () => {
    const kind: Formula = [part(EXTERNAL_NAME, ':', 0), ':', part(EXTERNAL_NAME, ':', 2)]
    const whole: Formula = { when: { split: EXTERNAL_NAME, on: ':', from: 5 }, use: EXTERNAL_NAME }
    return custom({ fills: unlessSet({ arn: { when: { equal: [kind, 'arn:ecs'] }, use: whole } }) })
  },
  eksCapability: () => {
    const keys = ['cluster_name', 'capability_name']
    const parts = keys.map((key) => state(key, `"${key}" is missing from tfstate`))
    return custom({ fills: fromParts(',', ...keys), name: joined(',', parts) })
  },
  eksOIDCIdentityProvider: () =>
    custom({
      fills: { 'oidc[0].identity_provider_config_name': { when: parameter('oidc'), use: EXTERNAL_NAME } },
      id: [needed('cluster_name'), ':', EXTERNAL_NAME],
      name: part(state('id', 'there is no id in tfstate'), ':', 1),
    }),
  iamPolicy: () =>
    custom({
      argument: 'name',
      id: ['arn:', PARTITION, ':iam::', ACCOUNT, ':policy', either(parameter('path'), '/'), EXTERNAL_NAME],
      name: part(ID, '/', -1),
    }),
  iamUserGroupMembership: () =>
    custom({ id: [needed('user'), '/', { get: 'parameters.groups', missing: 'groups cannot be empty', join: '/' }] }),
  lambdaFunctionURL: () =>
    custom({ id: [needed('function_name'), { when: parameter('qualifier'), use: ['/', parameter('qualifier')] }] }),
  networkmonitorProbe: () => {
    const monitor = parameter('monitor_name', 'parameter monitor_name missing from resource configuration')
    return custom({
      id: [monitor, ',', either(EXTERNAL_NAME, 'probe-0000000000-xpstub-0000000000')],
      name: part(state('id', 'cannot find id in tfstate'), ',', 1),
    })
  },
  PermissionSetIdAsExternalName: () => {
    const instance = needed('instance_arn')
    const set = either(EXTERNAL_NAME, part(needed('permission_set_arn'), '/', 2))
    return custom({
      id: ['arn:', PARTITION, ':sso:::permissionSet/', part(instance, '/', 1), '/', set, ',', instance],
      name: part(part(state('id', 'id does not exist in tfstate'), ',', 0), '/', 2),
    })
  },
  route: () => {
    const keys = ['destination_cidr_block', 'destination_ipv6_cidr_block', 'destination_prefix_list_id']
    const [ipv4, ipv6, prefixList] = keys.map((key) => parameter(key)) as [Formula, Formula, Formula]
    const destination = either(ipv4, ipv6, prefixList, { fail: `${keys.join(' or ')} has to be given` })
    return custom({ id: [needed('route_table_id'), '_', destination] })
  },
  s3vectorsComputedARNIdentifier: (argument, path) => {
    const region = parameter('region')
    const stub: Formula = { when: region, use: ['arn:aws:s3vectors:', region, `:000000000000:${path}`] }
    return custom({ fills: unlessSet({ [argument]: either(EXTERNAL_NAME, stub) }), name: attributeAsName(argument) })
  },
  s3vectorsPolicyIdentifier: () =>
    custom({ fills: unlessSet({ vector_bucket_arn: EXTERNAL_NAME }), name: attributeAsName('vector_bucket_arn') }),
  wafv2WebACLRuleGroupAssociation: () => {
    // The provider reads these blocks as objects; Terraform's own state holds them as lists of one.
    const member = (block: string, name: string): Formula => {
      const inList = state(`${block}.0.${name}`)
      return either(state(`${block}.${name}`), { when: inList, use: inList })
    }
    const own = member('rule_group_reference', 'arn')
    const managed = (name: string): Formula => member('managed_rule_group', name)
    const version: Formula = { when: managed('version'), use: [':', managed('version')] }
    const group = either(
      { when: own, use: ['custom,', own] },
      { when: managed('name'), use: ['managed,', managed('vendor_name'), ':', managed('name'), version] },
      { fail: 'either rule_group_reference or managed_rule_group must be present in state file' },
    )
    const keys = ['web_acl_arn', 'rule_name'].map((key) => state(key, `${key} attribute missing from state file`))
    return custom({ name: joined(',', [...keys, group]) })
  },

  aws_ecs_cluster: () =>
    custom({
      name: withParts(ID, '/', 2, part(ID, '/', 1), { fail: 'terraform ID should be the ARN of the cluster' }),
    }),
  aws_securityhub_product_subscription: () => {
    const product = needed('product_arn')
    return custom({ id: [product, ',', { replace: product, all: ':product/', by: ':product-subscription/' }] })
  },
}
