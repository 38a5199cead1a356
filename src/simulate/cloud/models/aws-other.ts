import type { Model, Service } from '../model.ts'
import { UUID } from './conventions.ts'
import { members } from './members.ts'
import { itemsOf, wholeOf } from './rows.ts'

const GROUP_NAME = 'autoscaling_group_name'
const CERTIFICATE = { certificate: 'certificate', certificate_chain: 'certificate_chain' }

function byArn(service: string, resource: string, region = '{region}'): Model {
  return { id: `arn:aws:${service}:${region}:{account}:${resource}` }
}

export const service: Service = {
  models: {
    aws_acm_certificate: byArn('acm', `certificate/${UUID}`),
    aws_acmpca_certificate: { connection: CERTIFICATE },
    aws_acmpca_certificate_authority: {
      ...byArn('acm-pca', `certificate-authority/${UUID}`),
      connection: { ...CERTIFICATE, certificate_signing_request: 'certificate_signing_request' },
    },
    aws_appconfig_application: { id: '{#7}' },
    aws_appconfig_deployment_strategy: { id: '{#7}' },
    aws_cognito_identity_pool: { id: `{region}:${UUID}` },
    aws_cognito_user_pool: { id: '{region}_{^9}' },
    aws_datasync_location_s3: byArn('datasync', 'location/loc-0{#16}'),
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
    aws_fsx_lustre_file_system: { id: 'fs-0{#16}' },
    aws_fsx_ontap_file_system: { id: 'fs-0{#16}' },
    aws_globalaccelerator_accelerator: byArn('globalaccelerator', `accelerator/${UUID}`, ''),
    aws_globalaccelerator_listener: { id: '{accelerator_arn}/listener/{#8}' },
    aws_imagebuilder_image_recipe: byArn('imagebuilder', 'image-recipe/{name}/{version}'),
    aws_kendra_index: { id: UUID },
    aws_kms_key: { id: UUID, values: { key_id: '{id}' } },
    aws_launch_template: { id: 'lt-0{#16}', values: { latest_version: 1 } },
    aws_lb: byArn('elasticloadbalancing', 'loadbalancer/app/{name}/{#16}'),
    aws_lb_listener: byArn('elasticloadbalancing', 'listener/app/{#8}/{#16}/{#16}'),
    aws_lb_target_group: byArn('elasticloadbalancing', 'targetgroup/{name}/{#16}'),
    aws_main_route_table_association: { id: 'rtbassoc-0{#16}' },
    aws_networkmanager_vpc_attachment: { id: 'attachment-0{#16}' },
    aws_opensearch_domain: { connection: { endpoint: 'endpoint' } },
    aws_route53_zone: { id: 'Z{^20}', values: { zone_id: '{id}' } },
    aws_secretsmanager_secret: byArn('secretsmanager', 'secret:{name}-{#8}'),
    aws_ssm_patch_baseline: { id: 'pb-0{#16}' },
    aws_transfer_server: { id: 's-{#17}' },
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
