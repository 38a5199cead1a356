import type { Service } from '../model.ts'
import { GENERATED_NAME } from './generated-name.ts'
import { wholeOf } from './rows.ts'

const QUEUE_POLICIES = ['policy', 'redrive_policy', 'redrive_allow_policy']

export const service: Service = {
  models: {
    ...Object.fromEntries(QUEUE_POLICIES.map((name) => [`aws_sqs_queue_${name}`, { id: '{queue_url}' }])),
    aws_sqs_queue: {
      id: 'https://sqs.{region}.amazonaws.com/{account}/{name}',
      values: {
        ...GENERATED_NAME,
        arn: 'arn:aws:sqs:{region}:{account}:{name}',
        url: '{id}',
        kms_data_key_reuse_period_seconds: 300,
        sqs_managed_sse_enabled: (queue) => !queue.kms_master_key_id,
      },
      nulls: [],
      connection: { url: 'url' },
    },
    aws_sns_topic: { values: { arn: 'arn:aws:sns:{region}:{account}:{name}' }, connection: { arn: 'arn' } },
    aws_sns_topic_policy: { id: '{arn}' },
  },
  sharing: [
    ...QUEUE_POLICIES.map((name) => wholeOf(`aws_sqs_queue.${name}`, `aws_sqs_queue_${name}`, 'queue_url', name)),
    wholeOf('aws_sns_topic.policy', 'aws_sns_topic_policy', 'arn', 'policy', { parentKey: 'arn' }),
  ],
}
