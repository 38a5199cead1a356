// Runs mutants of real compositions through the built library. See docs/limits.md.
import { mkdtempSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type * as Library from '../../src/index.ts'
import { faultsOn } from './faults.ts'
import { mutantsUnder, seededPick } from './mutations.ts'

/** Of the processor's time, so that a busy machine raises no alarm. */
const SLOW_MICROSECONDS = 5_000_000

const [folder, seconds = '60', seed = '1'] = process.argv.slice(2)
if (folder === undefined) throw new Error('Usage: npm run fuzz -- FOLDER [SECONDS] [SEED]')

const library: typeof Library = await import(new URL('../../dist/lib/index.js', import.meta.url).href)
const pick = seededPick(Number(seed))

const saved = mkdtempSync(join(tmpdir(), 'fuzz-'))
const [pending, seen] = [mutantsUnder(folder, pick), new Set<string>()]
const end = Date.now() + Number(seconds) * 1000
let runs = 0
console.log(`Inputs are saved in ${saved}.`)
for (; pending.length > 0 && Date.now() < end; runs++) {
  const { name, files: make } = pending.splice(pick(pending.length), 1)[0]!
  const files = make()
  const text = files.map((file) => file.text).join('---\n')
  // Should it hang, this is the input.
  writeFileSync(join(saved, 'last.yaml'), text)
  const start = process.cpuUsage()
  const faults = await faultsOn(library, files)
  if (process.cpuUsage(start).user > SLOW_MICROSECONDS) faults.push(`${name} is slow.`)
  for (const fault of faults.filter((each) => !seen.has(each))) {
    seen.add(fault)
    writeFileSync(join(saved, `${runs}.yaml`), text)
    console.log(`${join(saved, `${runs}.yaml`)}\n  ${name}\n  ${fault}`)
  }
}
console.log(`${runs} of ${runs + pending.length} mutants were run, with ${seen.size} faults.`)
process.exitCode = seen.size > 0 ? 1 : 0
