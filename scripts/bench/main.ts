// Measures the built library, command and page, and prints the table of docs/performance.md.
//   npm run bench -- [FOLDER] [--only PART,PART] [--crossplane PATH]
import { cpus } from 'node:os'
import { parseArgs } from 'node:util'
import { casesUnder } from './cases.ts'
import { cold } from './cold.ts'
import type { Row } from './figures.ts'
import { firstVisit } from './first-visit.ts'
import { large, typing } from './page.ts'
import { scale } from './scale.ts'
import { warm } from './warm.ts'

function refuse(message: string): never {
  console.error(message)
  process.exit(2)
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: 'string' }, crossplane: { type: 'string' } },
})
const [folder = 'src/lessons'] = positionals
const cases = casesUnder(folder)
if (cases.length === 0) refuse(`No folder under ${folder} holds a Composition with patches or Go templates.`)

const parts = new Map<string, () => Promise<Row[]>>([
  ['warm', () => warm(cases)],
  ['cold', () => cold(cases, values.crossplane)],
  ['scale', scale],
  ['typing', typing],
  ['large', large],
  ['first-visit', firstVisit],
])
const chosen = values.only?.split(',') ?? [...parts.keys()]
if (!chosen.every((name) => parts.has(name))) refuse(`--only takes any of ${[...parts.keys()].join(',')}.`)

console.log(`${cpus().length} cores of ${cpus()[0]?.model}, Node ${process.versions.node}.\n`)
console.log('| Work | Measured | Target |\n| --- | --- | --- |')
for (const name of chosen) {
  for (const { work, measured, target = '' } of await parts.get(name)!())
    console.log(`| ${work} | ${measured} | ${target} |`)
}
