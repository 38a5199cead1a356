import { existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import { parseArgs } from 'node:util'
import { describe, readProvider } from './kinds.ts'
import { packsOf, writePacks } from './packs.ts'
import { probeProvider } from './probe/provider.ts'
import { dumpSchema, isIsolated, rerunIsolated } from './probe/sandbox.ts'
import { summarize } from './summary.ts'
import { readSchemas } from './terraform/schema.ts'

const USAGE =
  'Usage: npm run catalog -- --checkout DIR --release TAG --binary FILE [--schema FILE] [--work DIR] [--out DIR]'

const text = { type: 'string' } as const
const options = { checkout: text, release: text, binary: text, schema: text, work: text, out: text }
const { checkout, release, binary, schema, work, out = 'public/catalog' } = parseArgs({ options }).values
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
const details = await probeProvider(provider, binary, probed, folder)
const described = describe(provider, schema === undefined ? probed : readSchemas(schema), details)
const packs = packsOf(described)
writePacks(out, provider.family, packs)
console.log(summarize(described, packs))
