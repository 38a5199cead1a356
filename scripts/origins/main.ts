// Counts the leaves of composed resources whose chain is complete, and lists those whose chain is not.
//   npx tsx scripts/origins/main.ts FOLDER    FOLDER holds one folder of files for each composition.
import { traceRender } from '../../src/engine/render.ts'
import { runSimulation } from '../../src/engine/simulate.ts'
import { rosterOf } from '../../src/explain/roster.ts'
import type { Run } from '../../src/explain/rule.ts'
import { leafChains } from '../../src/explain/why/affects.ts'
import type { Link } from '../../src/explain/why/link.ts'
import { spellPath } from '../../src/go/path.ts'
import { SETTINGS } from '../settings.ts'
import { workspacesUnder } from '../workspaces.ts'

function endsOf(link: Link): Link[] {
  const links = new Set([link])
  for (const { causes } of links) for (const cause of causes) links.add(cause)
  return [...links].filter(({ kind, causes }) => causes.length === 0 || kind === 'text')
}

/** Where a chain ends. One end that the trace cannot account for spoils it. */
function classOf(link: Link): string {
  const ends = endsOf(link)
  const isLost = ({ kind, source }: Link): boolean => kind === 'unknown' || (kind === 'text' && source === undefined)
  if (ends.some(isLost)) return 'no origin'
  if (ends.some(({ kind }) => kind === 'invented')) return 'made up'
  return ends.every(({ kind }) => kind === 'controller') ? 'a controller' : 'the user’s text'
}

function tally(name: string, run: Run, counts: Map<string, number>): void {
  for (const { desired, objects } of rosterOf(run).members) {
    const ref = desired && objects.at(-1)
    for (const link of ref ? leafChains(run, { store: 'cluster', ref }) : []) {
      const found = classOf(link)
      counts.set(found, (counts.get(found) ?? 0) + 1)
      if (found === 'no origin') console.log(`${name} ${run.mode} ${desired!.resource} ${spellPath(link.field!.path)}`)
    }
  }
}

const folder = process.argv[2]!
const totals = { render: new Map<string, number>(), simulate: new Map<string, number>() }
for (const { name, files } of workspacesUnder(folder, /\.ya?ml$|^context\.json$/)) {
  tally(name, (await traceRender(files, SETTINGS)).run, totals.render)
  tally(name, (await runSimulation(files, SETTINGS)).run, totals.simulate)
}
console.table({ render: Object.fromEntries(totals.render), simulate: Object.fromEntries(totals.simulate) })
