// Measures links and shrinking on a folder that has a folder of YAML files for each composition.
// Usage: npx tsx scripts/measure-sharing.ts FOLDER [HOW MANY TO SHRINK] [--show]
import { runSimulation } from '../src/engine/simulate.ts'
import { anchorOf } from '../src/explain/anchor.ts'
import { lineCount } from '../src/share/lines.ts'
import { writeLink } from '../src/share/link.ts'
import { resultOf } from '../src/share/result.ts'
import { shrink, type Progress } from '../src/share/shrink/index.ts'
import type { Diagnostic } from '../src/trace/diagnostic.ts'
import type { File } from '../src/workspace/workspace.ts'
import { SETTINGS } from './settings.ts'
import { workspacesUnder } from './workspaces.ts'

const [folder = '.', count = '5', show] = process.argv.slice(2)

/** The last two letters of a field that a patch or a template reads from the XR's spec. */
const FIELD_END = /(?<=fromFieldPath: "?spec\.[\w.]+|\{\{.*[.$]spec\.[\w.]+)([a-z])(?!\1)([a-z])(?![\w.])/g

async function linkLength(name: string, files: File[]): Promise<number> {
  const { run } = await runSimulation(files, SETTINGS)
  const step = anchorOf(run.trace, run.trace.steps[run.trace.steps.length >> 1]!)
  return writeLink({ name, files, view: { file: files[0]?.name, pane: 'resources', step } }, resultOf(run)).length
}

/** Swaps those letters at the first place, from the middle of the Composition on, where that raises a new alarm. */
async function plant(files: File[]): Promise<{ files: File[]; finding: Diagnostic } | undefined> {
  const known = new Set((await runSimulation(files, SETTINGS)).diagnostics.map(({ message }) => message))
  const file = files.find(({ text }) => /^kind: Composition$/m.test(text))
  const places = [...(file?.text.matchAll(FIELD_END) ?? [])]
  for (const { index, 1: a, 2: b } of [...places.splice(places.length >> 1), ...places]) {
    const text = `${file!.text.slice(0, index)}${b}${a}${file!.text.slice(index + 2)}`
    const planted = files.map((each) => (each === file ? { ...each, text } : each))
    const { diagnostics } = await runSimulation(planted, SETTINGS)
    const finding = diagnostics.find(({ severity, message }) => severity !== 'info' && !known.has(message))
    if (finding !== undefined) return { files: planted, finding }
  }
  return undefined
}

const cases = workspacesUnder(folder).sort((a, b) => lineCount(b.files) - lineCount(a.files))

let left = Number(count)
for (const { name, files } of cases) {
  const fault = left > 0 ? await plant(files) : undefined
  if (fault === undefined) continue
  left--
  const start = performance.now()
  let last: Progress = { files, trials: 0, hasNewTrouble: false }
  for await (last of shrink(fault.files, fault.finding, SETTINGS));
  const cost = `${last.trials} trials, ${((performance.now() - start) / 1000).toFixed(1)} s`
  console.log(
    `${name}: ${fault.finding.code}, ${lineCount(files)} to ${lineCount(last.files)} lines, ${cost}${last.hasNewTrouble ? ', with new findings' : ''}`,
  )
  if (show) console.log(`${fault.finding.message}\n${last.files.map(({ text }) => text).join('---\n')}`)
}

if (!show) {
  const lengths: number[] = []
  for (const { name, files } of cases) lengths.push(await linkLength(name, files))
  lengths.sort((a, b) => a - b)
  const [median, high] = [0.5, 0.9].map((share) => lengths[Math.floor(lengths.length * share)])
  console.log(
    `${lengths.length} links: median ${median}, 90th percentile ${high}, longest ${lengths.at(-1)} characters`,
  )
}
