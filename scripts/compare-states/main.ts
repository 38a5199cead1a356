import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { causeOf } from './causes.ts'
import { differencesIn } from './differences.ts'
import { readRecording } from './recording.ts'
import { replay } from './replay.ts'

const [root] = process.argv.slice(2)
if (root === undefined) {
  console.error('Usage: tsx scripts/compare-states/main.ts RECORDINGS')
  process.exit(2)
}

const tallies = {
  refreshed: { equal: 0, explained: 0, unexplained: 0 },
  applied: { equal: 0, explained: 0, unexplained: 0 },
}
const statesByCause = new Map<string, number>()
for (const entry of readdirSync(root, { withFileTypes: true }).filter((each) => each.isDirectory())) {
  const recording = readRecording(join(root, entry.name))
  for await (const pair of replay(recording)) {
    const causes = new Set<string | undefined>()
    for (const difference of differencesIn(pair)) {
      const cause = causeOf(pair.schema, difference, recording)
      causes.add(cause)
      if (cause !== undefined) continue
      const { attribute, recorded, ours } = difference
      console.log(`${entry.name}/${pair.label} ${pair.phase}: ${attribute} is ${ours}, and was recorded as ${recorded}`)
    }
    tallies[pair.phase][causes.size === 0 ? 'equal' : causes.has(undefined) ? 'unexplained' : 'explained']++
    for (const cause of causes) if (cause) statesByCause.set(cause, (statesByCause.get(cause) ?? 0) + 1)
  }
}

console.table(tallies)
for (const [cause, count] of statesByCause) console.log(`${count} states: ${cause}`)
const isEmpty = tallies.refreshed.equal === 0
process.exitCode = isEmpty || tallies.refreshed.unexplained + tallies.applied.unexplained > 0 ? 1 : 0
