import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { readText } from './files.ts'
import { readProvider } from './kinds.ts'
import { packsOf } from './packs.ts'
import { summarize } from './summary.ts'
import type { Details } from './terraform/details.ts'
import { readSchemas } from './terraform/schema.ts'

const text = { type: 'string' } as const
const { values } = parseArgs({
  options: { checkout: text, release: text, schema: text, details: text, out: { ...text, default: 'public/catalog' } },
})
const { checkout, release, schema, out } = values
if (checkout === undefined || release === undefined || schema === undefined) {
  console.error('Usage: npm run catalog -- --checkout DIR --release TAG --schema FILE (see docs/catalog.md)')
  process.exit(2)
}
const details = values.details === undefined ? {} : (JSON.parse(readText(values.details)) as Details)
const provider = readProvider({ checkout, release, schemaOf: readSchemas(schema), details })
const packs = packsOf(provider)
mkdirSync(out, { recursive: true })
for (const name of readdirSync(out)) if (name.startsWith(`${provider.family}-`)) rmSync(join(out, name))
for (const [name, pack] of packs) writeFileSync(join(out, `${name}.json`), `${JSON.stringify(pack)}\n`)
console.log(summarize(provider, packs))
