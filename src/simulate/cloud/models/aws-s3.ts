import { listAt, stringAt, valueAt } from '../../../go/path.ts'
import { isMap, type Value, type ValueMap } from '../../../go/value.ts'
import type { Service, Sharing } from '../model.ts'
import { members } from './members.ts'
import { wholeOf } from './rows.ts'

function versioning(child: ValueMap): Value {
  const enabled = (name: string): boolean => stringAt(child, 'versioning_configuration', 0, name) === 'Enabled'
  return [{ enabled: enabled('status'), mfa_delete: enabled('mfa_delete') }]
}

function website(child: ValueMap): Value {
  const [index, error] = [stringAt(child, 'index_document', 0, 'suffix'), stringAt(child, 'error_document', 0, 'key')]
  return [{ index_document: index ?? '', error_document: error ?? '' }]
}

/** The bucket shows rules in an older shape, of which we keep the name and the state. */
function rulesOf(child: ValueMap): ValueMap[] {
  return listAt(child, 'rule').filter(isMap).map(members('id status'))
}

function grants(child: ValueMap): Value | undefined {
  const given = listAt(child, 'access_control_policy', 0, 'grant').map((grant) => ({
    id: stringAt(grant, 'grantee', 0, 'id') ?? '',
    type: stringAt(grant, 'grantee', 0, 'type') ?? '',
    uri: stringAt(grant, 'grantee', 0, 'uri') ?? '',
    permissions: [valueAt(grant, ['permission']) ?? ''],
  }))
  return given.length > 0 ? given : undefined
}

/** The bucket's attribute, the end of the standalone type's name, and what that puts there. */
const PARTS: readonly (readonly [string, string, Sharing['share']])[] = [
  ['grant', 'acl', grants],
  ['policy', 'policy', 'policy'],
  ['versioning', 'versioning', versioning],
  ['logging', 'logging', (child) => [members('target_bucket target_prefix')(child)]],
  ['website', 'website_configuration', website],
  ['cors_rule', 'cors_configuration', (child) => child.cors_rule],
  [
    'lifecycle_rule',
    'lifecycle_configuration',
    (child) => rulesOf(child).map(({ id = '', status }) => ({ id, enabled: status === 'Enabled' })),
  ],
  ['acceleration_status', 'accelerate_configuration', 'status'],
  ['request_payer', 'request_payment_configuration', 'payer'],
  [
    'replication_configuration',
    'replication_configuration',
    (child) => [{ role: child.role ?? '', rules: rulesOf(child) }],
  ],
  ['object_lock_configuration', 'object_lock_configuration', (child) => [members('object_lock_enabled rule')(child)]],
  ['server_side_encryption_configuration', 'server_side_encryption_configuration', (child) => [members('rule')(child)]],
]

const SETTINGS = [...PARTS.map(([, name]) => name), 'public_access_block', 'ownership_controls', 'notification']

export const service: Service = {
  models: {
    ...Object.fromEntries(SETTINGS.map((name) => [`aws_s3_bucket_${name}`, { id: '{bucket}' }])),
    aws_s3_bucket: {
      values: {
        arn: 'arn:aws:s3:::{id}',
        bucket_domain_name: '{id}.s3.amazonaws.com',
        bucket_region: '{region}',
        bucket_regional_domain_name: '{id}.s3.{region}.amazonaws.com',
        grant: [{ id: '{#64}', permissions: ['FULL_CONTROL'], type: 'CanonicalUser' }],
        hosted_zone_id: 'Z{^13}',
        request_payer: 'BucketOwner',
        server_side_encryption_configuration: [
          { rule: [{ apply_server_side_encryption_by_default: [{ sse_algorithm: 'AES256' }] }] },
        ],
        versioning: [{ enabled: false, mfa_delete: false }],
      },
      nulls: ['acl', 'website_domain', 'website_endpoint'],
      injected: { force_destroy: false },
      connection: { id: 'id', arn: 'arn', region: 'region' },
    },
    aws_s3_object: { injected: { acl: 'private' } },
  },
  sharing: [
    ...PARTS.map(([attribute, name, share]) =>
      wholeOf(`aws_s3_bucket.${attribute}`, `aws_s3_bucket_${name}`, 'bucket', share),
    ),
    wholeOf('aws_s3_access_point.policy', 'aws_s3control_access_point_policy', 'access_point_arn', 'policy', {
      parentKey: 'arn',
    }),
  ],
}
