import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import type { Case } from './cases.ts'
import { median, ms, timed, times, type Row } from './figures.ts'

const SAMPLES = 21

const PARSE = `import { readFileSync } from 'node:fs'
import { parseAllDocuments } from 'yaml'
for (const path of process.argv.slice(1)) parseAllDocuments(readFileSync(path, 'utf8')).map((each) => each.toJS())`

/** Status 1 stands for a finding. Any other failure would pass for a quick run. */
function run(...args: string[]): void {
  const { status, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' })
  if (status !== 0 && status !== 1) throw new Error(stderr)
}

/** The arguments of `crossplane composition render`, for a pipeline whose files have their usual names. */
function renderArguments({ files }: Case): string[] | undefined {
  const named = (stem: string): string | undefined =>
    files.find(({ name }) => name.split(/[\\/]/).at(-1) === `${stem}.yaml`)?.name
  const [xr, composition, functions] = [named('xr'), named('composition'), named('functions')]
  return xr && composition && functions ? [xr, composition, functions] : undefined
}

/** A new process for each render, against one that only parses. `crossplane` is the path of the real command. */
export async function cold(cases: readonly Case[], crossplane: string | undefined): Promise<Row[]> {
  const { bin } = JSON.parse(readFileSync('package.json', 'utf8')) as { bin: { patchbay: string } }
  const [parses, renders, reals]: [number[], number[], number[]] = [[], [], []]
  for (let sample = 0; sample < SAMPLES; sample++) {
    const chosen = cases[Math.floor((sample * cases.length) / SAMPLES)]!
    const paths = chosen.files.map(({ name }) => name)
    parses.push(await timed(() => run('--input-type=module', '-e', PARSE, ...paths)))
    renders.push(await timed(() => run(bin.patchbay, 'render', '--no-dial', ...paths)))
    const real = renderArguments(chosen)
    if (crossplane === undefined || real === undefined) continue
    const start = performance.now()
    if (spawnSync(crossplane, ['composition', 'render', ...real]).status === 0) reals.push(performance.now() - start)
  }
  const ratio = times(median(renders.map((time, index) => time / parses[index]!)))
  const ours: Row = {
    work: `Cold \`patchbay render\`, median of ${SAMPLES}`,
    measured: `${ratio} a script that only parses (${ms(median(renders))})`,
    target: '2×',
  }
  if (crossplane === undefined) return [ours]
  const measured = reals.length === 0 ? 'No render succeeded' : ms(median(reals))
  return [ours, { work: `\`crossplane composition render\`, median of ${reals.length}`, measured }]
}
