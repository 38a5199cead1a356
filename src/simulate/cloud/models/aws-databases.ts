import { stringAt } from '../../../go/path.ts'
import type { ValueMap } from '../../../go/value.ts'
import type { Service } from '../model.ts'
import { members } from './members.ts'
import { itemsOf, tagOf } from './rows.ts'

const PORTS: Readonly<Record<string, number>> = {
  postgres: 5432,
  mysql: 3306,
  mariadb: 3306,
  oracle: 1521,
  sqlserver: 1433,
  memcached: 11211,
  redis: 6379,
  valkey: 6379,
}

function port(database: ValueMap): number | undefined {
  const engine = stringAt(database, 'engine') ?? ''
  return Object.entries(PORTS).find(([name]) => engine.includes(name))?.[1]
}

function keys(...names: string[]): Record<string, string> {
  return Object.fromEntries(names.map((name) => [name, name]))
}

const MASTER_PASSWORD = { toggle: 'autoGeneratePassword', secretRef: 'masterPasswordSecretRef' }

export const service: Service = {
  models: {
    aws_db_instance: {
      id: 'db-{^26}',
      values: {
        identifier: 'terraform-202401010000000000{#8}',
        arn: 'arn:aws:rds:{region}:{account}:db:{identifier}',
        resource_id: '{id}',
        port,
        address: '{identifier}.{#12}.{region}.rds.amazonaws.com',
        endpoint: '{address}:{port}',
      },
      connection: { ...keys('endpoint', 'address', 'username', 'port', 'password'), host: 'address' },
      password: { toggle: 'autoGeneratePassword', secretRef: 'passwordSecretRef' },
    },
    aws_rds_cluster: {
      values: {
        arn: 'arn:aws:rds:{region}:{account}:cluster:{id}',
        port,
        endpoint: '{id}.cluster-{#12}.{region}.rds.amazonaws.com',
        reader_endpoint: '{id}.cluster-ro-{#12}.{region}.rds.amazonaws.com',
      },
      connection: keys('endpoint', 'reader_endpoint', 'master_username', 'port'),
      password: MASTER_PASSWORD,
    },
    aws_db_proxy_default_target_group: { values: { name: 'default' } },
    aws_rds_global_cluster: { connection: keys('endpoint') },
    aws_docdb_cluster: {
      connection: { ...keys('endpoint', 'arn'), password: 'master_password' },
      password: MASTER_PASSWORD,
    },
    aws_elasticache_cluster: { values: { port }, connection: keys('cluster_address', 'port') },
    aws_elasticache_replication_group: {
      values: { port },
      connection: keys('configuration_endpoint_address', 'primary_endpoint_address', 'reader_endpoint_address', 'port'),
      password: { toggle: 'autoGenerateAuthToken', secretRef: 'authTokenSecretRef' },
    },
  },
  sharing: [
    itemsOf('aws_rds_cluster.iam_roles', 'aws_rds_cluster_role_association', 'db_cluster_identifier', 'role_arn'),
    itemsOf(
      'aws_dynamodb_table.replica',
      'aws_dynamodb_table_replica',
      'global_table_arn',
      members('kms_key_arn point_in_time_recovery', { region_name: 'region' }),
      { parentKey: 'arn', identity: ['region_name'] },
    ),
    tagOf('aws_dynamodb_table', 'aws_dynamodb_tag', 'resource_arn', { parentKey: 'arn' }),
  ],
}
