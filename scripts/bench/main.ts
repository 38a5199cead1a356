// Times the built library against parsing the same text with `yaml` alone.
//   npm run bench [-- FOLDER]    FOLDER holds one folder of YAML files for each composition.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { parseAllDocuments } from 'yaml'
import type * as Library from '../../src/index.ts'

const WARM_UPS = 2
const SAMPLES = 5

type Work = (files: readonly Library.File[]) => unknown

function casesIn(folder: string): Library.File[][] {
  const folders = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isDirectory())
  return folders.map((entry) =>
    readdirSync(join(folder, entry.name))
      .filter((name) => name.endsWith('.yaml'))
      .map((name) => ({ name, text: readFileSync(join(folder, entry.name, name), 'utf8') })),
  )
}

function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1]!
}

let serial = 0

/** Each call gets text that no cache has seen. */
async function time(work: Work, files: readonly Library.File[]): Promise<number> {
  const unseen = files.map(({ name, text }) => ({ name, text: `${text}\n# ${serial++}\n` }))
  const start = performance.now()
  await work(unseen)
  return performance.now() - start
}

const library = (await import(pathToFileURL('dist/lib/index.js').href)) as typeof Library
const cases = casesIn(process.argv[2] ?? 'src/lessons/examples')
const works: Record<string, Work> = {
  parse: (files) => files.map(({ text }) => parseAllDocuments(text).map((document): unknown => document.toJS())),
  render: library.render,
  simulate: library.simulate,
}

const samples = new Map(Object.keys(works).map((name) => [name, cases.map((): number[] => [])]))
for (let pass = 0; pass < WARM_UPS + SAMPLES; pass++) {
  for (const [index, files] of cases.entries()) {
    for (const [name, work] of Object.entries(works)) {
      const taken = await time(work, files)
      if (pass >= WARM_UPS) samples.get(name)![index]!.push(taken)
    }
  }
}

const parses = samples.get('parse')!.map(median)
console.log(`Medians over ${cases.length} compositions:`)
for (const [name, byCase] of samples) {
  const times = byCase.map(median)
  const ratio = median(times.map((taken, index) => taken / parses[index]!))
  console.log(
    `${name.padEnd(10)}${median(times).toFixed(2).padStart(8)} ms${ratio.toFixed(2).padStart(8)} times the parse`,
  )
}
