import { existsSync, mkdirSync, writeFileSync } from 'node:fs'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { readText } from '../files.ts'
import type { Kind, Provider } from '../kinds.ts'
import type { Schema, Schemas } from '../terraform/schema.ts'
import type { DatumMap } from './msgpack.ts'
import { Plugin } from './plugin.ts'
import { completed } from './samples.ts'
import { offlineSettings, startRefusingCloud } from './sandbox.ts'
import type { Subject } from './subject.ts'

/** Made-up values crash some resources again and again, and each restart takes about a second. */
const MAX_CRASHES = 150

type Probe<Result> = (subject: Subject, schema: Schema, kind: Kind) => Promise<Result>

/** Probes each kind's resource type. Results are kept in `folder`, a file per type, so a run can be taken up again. */
export async function probeProvider<Result>(
  provider: Provider,
  binary: string,
  schemas: Schemas,
  folder: string,
  probe: Probe<Result>,
): Promise<Record<string, Result>> {
  mkdirSync(folder, { recursive: true })
  const cloud = await startRefusingCloud()
  const settings = offlineSettings(provider.family, `http://127.0.0.1:${(cloud.address() as AddressInfo).port}`)
  const configuration = completed(schemas.configuration, settings.configuration)
  const plugin = new Plugin({ binary, environment: settings.environment, configuration })
  const results: Record<string, Result> = {}
  try {
    for (const kind of provider.kinds) {
      const schema = schemas.resource(kind.type)
      if (schema === undefined) continue
      const file = join(folder, `${kind.type}.json`)
      if (!existsSync(file)) writeFileSync(file, JSON.stringify(await probeKind(plugin, kind, schema, probe)))
      results[kind.type] = JSON.parse(readText(file)) as Result
    }
  } finally {
    plugin.stop()
    cloud.close()
  }
  return results
}

async function probeKind<Result>(plugin: Plugin, kind: Kind, schema: Schema, probe: Probe<Result>): Promise<Result> {
  const { type } = kind
  const [started, earlierCrashes] = [performance.now(), plugin.crashes]
  const crashes = (): number => plugin.crashes - earlierCrashes
  const whole = (value: DatumMap): DatumMap => ({
    ...(schema.takesTimeouts && { timeouts: null }),
    ...completed(schema.attributes, value),
  })
  const subject: Subject = {
    async plan(prior, config) {
      if (crashes() >= MAX_CRASHES) return undefined
      if (prior === null) return plugin.plan(type, null, whole(config))
      return plugin.plan(type, whole({ id: 'probe', ...prior }), whole({ id: 'probe', ...config }))
    },
    validate: async (config) => (crashes() >= MAX_CRASHES ? undefined : plugin.validate(type, whole(config))),
  }
  const result = await probe(subject, schema, kind)
  console.error(`${type}: ${Math.round(performance.now() - started)} ms, ${crashes()} crashes`)
  return result
}
