import { setTimeout as pause } from 'node:timers/promises'
import { BUNDLED_SETTINGS } from '../../src/engine/bundled-packs.ts'
import { runSimulation } from '../../src/engine/simulate.ts'
import { unseen } from './cases.ts'
import { median, ms, timed, times, type Row } from './figures.ts'
import { network, type Size } from './network.ts'

const SAMPLES = 3
const FACTOR = 10

const SMALL: Size = { resources: 10, patches: 1 }

const GROWTHS: readonly (readonly [what: string, dimension: keyof Size, from: number])[] = [
  ['resources', 'resources', 20],
  ['patches on each of 10 resources', 'patches', 20],
  ['Scenario events, and so rounds', 'events', 5],
]

interface Cost {
  readonly time: number
  /** What stays on the heap while the trace is held, as the page holds it. */
  readonly bytes: number
}

/** V8's background compiler can hold an earlier run's objects for a moment, so it is given time to finish. */
async function heapUsed(): Promise<number> {
  await pause(200)
  globalThis.gc!()
  return process.memoryUsage().heapUsed
}

/** The mean cost of some runs that are held together. One small run alone would be lost in the heap's own changes. */
async function costOf(size: Size, runs: number): Promise<Cost> {
  const inputs = Array.from({ length: runs }, () => unseen([{ name: 'network.yaml', text: network(size) }]))
  const held: Awaited<ReturnType<typeof runSimulation>>[] = []
  const before = await heapUsed()
  const time = await timed(async () => {
    for (const files of inputs) held.push(await runSimulation(files, BUNDLED_SETTINGS))
  })
  const bytes = (await heapUsed()) - before
  if (bytes <= 0) throw new Error('The heap shrank during a run, so its memory cannot be told.')
  for (const { result, error } of held.splice(0)) {
    if (!result?.every(({ verdict }) => verdict === 'settled')) throw new Error(error ?? 'The network did not settle.')
  }
  return { time: time / runs, bytes: bytes / runs }
}

/** How a simulation's time and memory grow with each of its dimensions. */
export async function scale(): Promise<Row[]> {
  const rows: Row[] = []
  for (const [what, dimension, from] of GROWTHS) {
    const pairs: [small: Cost, large: Cost][] = []
    for (let pass = 0; pass <= SAMPLES; pass++) {
      pairs.push([
        await costOf({ ...SMALL, [dimension]: from }, FACTOR),
        await costOf({ ...SMALL, [dimension]: from * FACTOR }, 1),
      ])
    }
    const warmed = pairs.slice(1)
    const ratio = (of: keyof Cost): string => times(median(warmed.map(([small, large]) => large[of] / small[of])))
    const time = ms(median(warmed.map(([, large]) => large.time)))
    rows.push({
      work: `From ${from} to ${from * FACTOR} ${what}`,
      measured: `${ratio('time')} the time (${time}), ${ratio('bytes')} the memory`,
      target: '12×',
    })
  }
  return rows
}
