import { existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import { parseArgs } from 'node:util'
import { describe, readProvider } from './kinds.ts'
import { checksPacksOf, packsOf, removePacks, writePacks } from './packs.ts'
import { probeProvider } from './probe/provider.ts'
import { probeResource } from './probe/resource.ts'
import { dumpSchema, isIsolated, rerunIsolated } from './probe/sandbox.ts'
import { checksFrom } from './probe/value-checks.ts'
import { probeValues } from './probe/values.ts'
import { summarize } from './summary.ts'
import { levelsOf } from './terraform/levels.ts'
import { readSchemas } from './terraform/schema.ts'

const USAGE =
  'Usage: npm run catalog -- --checkout DIR --release TAG --binary FILE [--schema FILE] [--work DIR] [--out DIR] [--checks-only]'

const text = { type: 'string' } as const
const flag = { type: 'boolean' } as const
const options = {
  checkout: text,
  release: text,
  binary: text,
  schema: text,
  work: text,
  out: text,
  'checks-only': flag,
}
const {
  checkout,
  release,
  binary,
  schema,
  work,
  out = 'public/catalog',
  'checks-only': checksOnly,
} = parseArgs({ options }).values
if (checkout === undefined || release === undefined || binary === undefined) {
  console.error(USAGE)
  process.exit(2)
}
if (!isIsolated()) process.exit(rerunIsolated())

const provider = readProvider(checkout, release)
const folder = work ?? join(tmpdir(), 'patchbay-catalog', `${basename(binary)}-${release}`)
const dump = join(folder, 'schema.json')
mkdirSync(folder, { recursive: true })
if (!existsSync(dump)) writeFileSync(dump, dumpSchema(binary, provider.facts, folder))

const probed = readSchemas(dump)
const complaints = await probeProvider(
  provider,
  binary,
  probed,
  join(folder, 'checks'),
  async (subject, { attributes }, kind) =>
    kind.client === 'sdk' ? probeValues(subject, levelsOf(attributes, kind.versions[0]!.atProvider)) : {},
)
const checksPacks = checksPacksOf(provider, (type) => checksFrom(complaints[type] ?? {}))
if (checksOnly) writePacks(out, checksPacks)
else {
  const details = await probeProvider(provider, binary, probed, folder, (subject, { attributes }, kind) =>
    probeResource(subject, attributes, kind.versions[0]!.atProvider, kind.client === 'sdk'),
  )
  const described = describe(provider, schema === undefined ? probed : readSchemas(schema), details)
  const packs = new Map([...packsOf(described), ...checksPacks])
  removePacks(out, provider.family)
  writePacks(out, packs)
  console.log(summarize(described, packs))
}
