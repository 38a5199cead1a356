// Holds our main.tf.json for a provider's own example manifests against the real `tofu validate`. See docs/terraform.md.
import { spawnSync } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, dirname, join } from 'node:path'
import { marshal } from '../../src/go/json.ts'
import { examplesUnder, type Example } from './examples.ts'

interface TofuDiagnostic {
  readonly severity: string
  readonly summary: string
  readonly detail: string
  readonly range?: { readonly start: { readonly byte: number } }
}

const [folder, providerBinary] = process.argv.slice(2)
if (folder === undefined || providerBinary === undefined) {
  throw new Error('Usage: tsx scripts/validate-examples/main.ts EXAMPLES_FOLDER PROVIDER_BINARY')
}

/** One run for all the blocks, each on its own line. Resources that fail to load keep the others from being checked. */
function errorsOf(blocks: readonly string[], provider: string): Map<string, TofuDiagnostic[]> {
  const work = mkdtempSync(join(tmpdir(), 'validate-'))
  const lines = blocks.map((block, index) => block.replace('"NAME"', `"r${index}"`))
  const file = Buffer.from(`{"resource": [\n${lines.join(',\n')}\n]}`)
  writeFileSync(join(work, 'main.tf.json'), file)
  const override = `"hashicorp/${provider}" = ${JSON.stringify(dirname(providerBinary!))}`
  writeFileSync(join(work, 'tofurc'), `provider_installation {\n  dev_overrides {\n    ${override}\n  }\n}\n`)
  const env = { PATH: process.env.PATH, HOME: work, TF_CLI_CONFIG_FILE: join(work, 'tofurc') }
  const { stdout, stderr } = spawnSync('tofu', ['validate', '-json'], {
    cwd: work,
    env,
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
  })
  rmSync(work, { recursive: true })
  if (!stdout) throw new Error(`tofu gave no result: ${stderr}`)
  const errors = new Map<string, TofuDiagnostic[]>()
  for (const diagnostic of (JSON.parse(stdout) as { diagnostics: TofuDiagnostic[] }).diagnostics) {
    if (diagnostic.severity !== 'error') continue
    // A diagnostic's line also counts the escaped line breaks inside a string, so only its offset can be trusted.
    const linesBefore = file.toString('latin1', 0, diagnostic.range?.start.byte ?? 0).split('\n').length
    const block = blocks[linesBefore - 2]
    if (block === undefined) throw new Error(`An error of no resource: ${JSON.stringify(diagnostic)}`)
    errors.set(block, [...(errors.get(block) ?? []), diagnostic])
  }
  return errors
}

function textOf({ type, block }: Example): string {
  return marshal({ [type]: { NAME: block! } }, { escapeHtml: false })
}

const provider = /^terraform-provider-([a-z]+)/.exec(basename(providerBinary))?.[1] ?? ''
const examples = (await examplesUnder(folder)).filter(({ type }) => type.startsWith(`${provider}_`))
const converted = examples.filter(({ block }) => block !== undefined)
const errors = new Map<string, TofuDiagnostic[]>()
let pending = [...new Set(converted.map(textOf))]
// Only a run with no error at all shows that the rest are valid.
for (let found; (found = errorsOf(pending, provider)).size > 0;) {
  for (const [block, diagnostics] of found) errors.set(block, diagnostics)
  pending = pending.filter((block) => !errors.has(block))
}

let accepted = 0
for (const example of examples) {
  const { file, type, name, block, held } = example
  const own = block === undefined ? [] : (errors.get(textOf(example)) ?? [])
  const problems = [
    ...(block === undefined ? [`Not converted: ${held ?? 'refused by the API server'}`] : []),
    ...(/^[A-Za-z_][\w-]*$/.test(name) ? [] : ['Invalid resource name']),
    ...own.map(({ summary, detail }) => `${summary}: ${detail}`),
  ]
  if (problems.length === 0) accepted += 1
  else console.log(JSON.stringify({ file, type, name, problems }))
}
console.error(`${examples.length} resources, ${converted.length} converted, ${accepted} accepted`)
