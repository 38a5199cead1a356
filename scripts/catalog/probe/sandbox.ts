import { execFileSync, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { createServer, type Server } from 'node:http'
import { networkInterfaces } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import type { Family } from '../../../src/catalog/families.ts'
import type { ProviderFacts } from '../../../src/catalog/kind.ts'
import type { Launch } from './plugin.ts'

export function isIsolated(): boolean {
  return Object.values(networkInterfaces()).every((addresses) => addresses?.every((address) => address.internal))
}

/** Runs this program again at low priority, in a Linux network namespace with only loopback. Gives its exit status. */
export function rerunIsolated(): number {
  const command = [process.execPath, ...process.execArgv, ...process.argv.slice(1)]
  const script = 'ip link set lo up && exec nice "$@"'
  const { status, error } = spawnSync('unshare', ['-rn', 'sh', '-c', script, 'sh', ...command], { stdio: 'inherit' })
  if (error !== undefined) throw error
  return status ?? 1
}

/** The binary's schema as JSON, from the `tofu` on the PATH. `folder` takes its working files. */
export function dumpSchema(binary: string, { name, source }: ProviderFacts, folder: string): Buffer {
  const overrides = `dev_overrides { ${JSON.stringify(source)} = ${JSON.stringify(dirname(resolve(binary)))} }`
  writeFileSync(join(folder, 'tofurc'), `provider_installation {\n${overrides}\n}\n`)
  writeFileSync(
    join(folder, 'main.tf.json'),
    JSON.stringify({ terraform: { required_providers: { [name]: { source } } } }),
  )
  const env = { PATH: process.env.PATH, TF_CLI_CONFIG_FILE: resolve(folder, 'tofurc') }
  return execFileSync('tofu', ['providers', 'schema', '-json'], { cwd: folder, env, maxBuffer: 2 ** 30 })
}

const ZERO_ID = '00000000-0000-0000-0000-000000000000'

/** Stands in for every cloud API. It refuses all requests but one: Azure's provider will not start without a token. */
export async function startRefusingCloud(): Promise<Server> {
  const part = (json: object): string => Buffer.from(JSON.stringify(json)).toString('base64url')
  const token = `${part({ alg: 'none' })}.${part({ oid: ZERO_ID, tid: ZERO_ID, appid: ZERO_ID })}.`
  const server = createServer((request, response) => {
    if (!request.url?.startsWith('/token')) response.writeHead(400).end()
    else response.end(JSON.stringify({ access_token: token, token_type: 'Bearer', expires_in: '86400' }))
  })
  server.on('connect', (_request, socket) => socket.on('error', () => {}).end('HTTP/1.1 400 Bad Request\r\n\r\n'))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return server
}

/** Settings with which a provider starts without an account, and sends whatever it asks to `cloud`. */
export function offlineSettings(family: Family, cloud: string): Omit<Launch, 'binary'> {
  const proxied = { HTTP_PROXY: cloud, HTTPS_PROXY: cloud, TF_LOG_SDK: 'off', TF_LOG_PROVIDER: 'off', GOGC: '400' }
  switch (family) {
    case 'aws':
      return {
        environment: { ...proxied, AWS_ENDPOINT_URL: cloud, AWS_EC2_METADATA_DISABLED: 'true' },
        configuration: {
          region: 'us-east-1',
          access_key: 'probe',
          secret_key: 'probe',
          max_retries: 1,
          skip_credentials_validation: true,
          skip_metadata_api_check: 'true',
          skip_requesting_account_id: true,
        },
      }
    case 'gcp':
      return {
        environment: proxied,
        configuration: { access_token: 'probe', project: 'probe', region: 'us-central1', zone: 'us-central1-a' },
      }
    case 'azure':
      return {
        environment: { ...proxied, ARM_PROVIDER_ENHANCED_VALIDATION: 'false' },
        configuration: {
          features: [{}],
          subscription_id: ZERO_ID,
          tenant_id: ZERO_ID,
          use_cli: false,
          use_msi: true,
          msi_endpoint: `${cloud}/token`,
          resource_provider_registrations: 'none',
        },
      }
  }
}
