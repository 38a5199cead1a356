import { goMessage } from '../../../go/error.ts'
import { marshal, unmarshal } from '../../../go/json.ts'
import { stringAt } from '../../../go/path.ts'
import { isMap, type Value, type ValueMap } from '../../../go/value.ts'
import { withVersionFirst } from '../../../terraform/plan/json-documents.ts'
import type { Model, Service } from '../model.ts'
import { Refusal } from '../refusal.ts'
import { GENERATED_NAME } from './generated-name.ts'
import { members, withItems } from './members.ts'
import { itemsOf } from './rows.ts'

const CREATED = '2024-01-01T00:00:00Z'

function parseDocument(text: string, name: string): ValueMap {
  let parsed: Value
  try {
    parsed = unmarshal(text, 'any')
  } catch (caught) {
    throw new Refusal(name, `${name} is invalid JSON: ${goMessage(caught)}`)
  }
  if (!isMap(parsed)) throw new Refusal(name, `MalformedPolicyDocument: ${name} is not a JSON object`)
  return parsed
}

/** IAM gives a policy document that has no version the oldest one. Inline documents are sent with it first. */
function storesDocument(name: string, versionFirst = false): (object: ValueMap) => ValueMap {
  return (object) => {
    const text = stringAt(object, name)
    if (!text) return object
    const stored = marshal({ Version: '2008-10-17', ...parseDocument(text, name) })
    return { ...object, [name]: versionFirst ? withVersionFirst(stored) : stored }
  }
}

const storesInline = storesDocument('policy', true)

function principal(noun: string, idPrefix: string): NonNullable<Model['values']> {
  return { path: '/', arn: `arn:aws:iam::{account}:${noun}{path}{name}`, unique_id: `${idPrefix}{^17}` }
}

export const service: Service = {
  models: {
    aws_iam_role: {
      values: { ...principal('role', 'AROA'), create_date: CREATED },
      accept: (role) => withItems(storesDocument('assume_role_policy')(role), 'inline_policy', storesInline),
      nulls: [],
    },
    aws_iam_policy: {
      values: { arn: '{id}', policy_id: 'ANPA{^17}' },
      accept: storesDocument('policy'),
      nulls: ['delay_after_policy_creation_in_ms'],
    },
    aws_iam_role_policy: { values: GENERATED_NAME, accept: storesInline, nulls: [] },
    aws_iam_role_policy_attachment: { id: '{role}/{policy_arn}', nulls: [] },
    aws_iam_user: { values: principal('user', 'AIDA') },
    aws_iam_group: { values: principal('group', 'AGPA') },
    aws_iam_instance_profile: { values: principal('instance-profile', 'AIPA') },
    aws_iam_access_key: { id: 'AKIA{^16}', connection: { username: 'id', password: 'secret' } },
    aws_iam_openid_connect_provider: { id: 'arn:aws:iam::{account}:oidc-provider/{#12}.example.com' },
  },
  sharing: [
    itemsOf('aws_iam_role.managed_policy_arns', 'aws_iam_role_policy_attachment', 'role', 'policy_arn'),
    itemsOf('aws_iam_role.inline_policy', 'aws_iam_role_policy', 'role', members('name policy'), {
      identity: ['name'],
    }),
    itemsOf('aws_iam_group_membership.users', 'aws_iam_user_group_membership', 'groups', 'user', {
      parentKey: 'group',
    }),
  ],
}
