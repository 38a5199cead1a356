import type { Service } from '../model.ts'
import { members } from './members.ts'
import { itemsOf, wholeOf } from './rows.ts'

const GROUP_NAME = 'autoscaling_group_name'
const CERTIFICATE = { certificate: 'certificate', certificate_chain: 'certificate_chain' }

export const service: Service = {
  models: {
    aws_acmpca_certificate: { connection: CERTIFICATE },
    aws_acmpca_certificate_authority: {
      connection: { ...CERTIFICATE, certificate_signing_request: 'certificate_signing_request' },
    },
    aws_eks_cluster: {
      values: {
        endpoint: 'https://{^32}.gr7.{region}.eks.amazonaws.com',
        status: 'ACTIVE',
        'identity.oidc.issuer': 'https://oidc.eks.{region}.amazonaws.com/id/{^32}',
        'vpc_config.cluster_security_group_id': 'sg-0{#16}',
        'vpc_config.vpc_id': 'vpc-0{#16}',
      },
    },
    aws_eks_node_group: { values: { status: 'ACTIVE' } },
    aws_kms_key: { id: '{#8}-0000-4000-8000-{#12}', values: { key_id: '{id}' } },
    aws_launch_template: { id: 'lt-0{#16}', values: { latest_version: 1 } },
    aws_main_route_table_association: { id: 'rtbassoc-0{#16}' },
    aws_opensearch_domain: { connection: { endpoint: 'endpoint' } },
    aws_route53_zone: { id: 'Z{^20}', values: { zone_id: '{id}' } },
    aws_secretsmanager_secret: { id: 'arn:aws:secretsmanager:{region}:{account}:secret:{name}-{#8}' },
  },
  sharing: [
    wholeOf('aws_secretsmanager_secret.policy', 'aws_secretsmanager_secret_policy', 'secret_arn', 'policy'),
    wholeOf('aws_api_gateway_rest_api.policy', 'aws_api_gateway_rest_api_policy', 'rest_api_id', 'policy'),
    ...['aws_opensearch_domain', 'aws_elasticsearch_domain'].map((domain) =>
      wholeOf(`${domain}.access_policies`, `${domain}_policy`, 'domain_name', 'access_policies', {
        parentKey: 'domain_name',
      }),
    ),
    itemsOf('aws_autoscaling_group.load_balancers', 'aws_autoscaling_attachment', GROUP_NAME, 'elb'),
    itemsOf('aws_autoscaling_group.target_group_arns', 'aws_autoscaling_attachment', GROUP_NAME, 'lb_target_group_arn'),
    itemsOf('aws_autoscaling_group.tag', 'aws_autoscaling_group_tag', GROUP_NAME, 'tag', { identity: ['key'] }),
    itemsOf('aws_elb.instances', 'aws_elb_attachment', 'elb', 'instance'),
    itemsOf('aws_route53_zone.vpc', 'aws_route53_zone_association', 'zone_id', members('vpc_id vpc_region'), {
      identity: ['vpc_id'],
    }),
  ],
}
