import { describe, expect, test } from 'vitest'
import { BUNDLED_SETTINGS } from '../engine/bundled-packs.ts'
import { runSimulation } from '../engine/simulate.ts'
import { rosterOf } from '../explain/roster.ts'
import { valueAt } from '../go/path.ts'
import { undoing, withChanges } from './change.ts'
import { shortfall } from './expectation.ts'
import { findFocus } from './focus.ts'
import { GALLERY } from './library.ts'

test('every example is well formed', () => {
  expect([...GALLERY.malformed.values()].flat()).toEqual([])
  expect(GALLERY.items.length).toBeGreaterThanOrEqual(12)
})

describe.each(GALLERY.items)('$id', (example) => {
  test.each(example.acts)('$name is as it claims, and its beats lead somewhere', async (act) => {
    const { run, result = [], diagnostics } = await runSimulation(act.files, BUNDLED_SETTINGS)
    expect(result.map(({ verdict }) => verdict)).toEqual(act.verdicts)
    const raised = diagnostics.filter(({ severity }) => severity !== 'info')
    expect(new Set(raised.map(({ code }) => code))).toEqual(new Set(act.findings))
    expect(act.expect.flatMap((expected) => shortfall(run, expected) ?? [])).toEqual([])

    for (const { text, show } of example.beats.filter((beat) => beat.act === act)) {
      const spot = findFocus(run, diagnostics, show)
      expect({ text, spot }).toHaveProperty('spot.step')
      if (show.field === undefined) continue
      const shown = run.timeline
        .worldAt(run.timeline.after(run.trace.steps[spot.step]))
        .find(({ place }) => place.store === show.field.store && rosterOf(run).at(place).id === spot.resource)
      expect({ text, field: valueAt(shown.after, show.field.path) }).toEqual({ text, field: expect.anything() })
    }
  })

  test('each act can be taken back, which carries edits from one to another', () => {
    for (const { files, changes } of example.acts) expect(withChanges(files, undoing(changes))).toEqual(example.files)
  })
})

test.each([
  ['name-and-prefix', 'forProvider:', 'forProvider:\n    name: workers'],
  ['protocol-spelling', '"6"', 'tcp'],
])('the way round that %s suggests works under its preset', async (name, find, replace) => {
  const { files } = GALLERY.items.find(({ id }) => id === name)
  const { result } = await runSimulation(withChanges(files, [{ find, replace }]), BUNDLED_SETTINGS)
  expect(result.map(({ verdict }) => verdict)).toEqual(['settled'])
})
