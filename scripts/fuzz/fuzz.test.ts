import { expect, it } from 'vitest'
import * as library from '../../src/index.ts'
import { faultsOn } from './faults.ts'
import { mutantsUnder, seededPick } from './mutations.ts'

it("finds no fault in a sample of the examples' mutants", async () => {
  const pick = seededPick(1)
  const kinds = mutantsUnder('src/lessons/examples', pick)
  expect(kinds.length).toBeGreaterThan(1000)
  for (let run = 0; run < 150; run++) {
    const { name, files } = kinds[pick(kinds.length)]
    expect([name, await faultsOn(library, files())]).toEqual([name, []])
  }
})
