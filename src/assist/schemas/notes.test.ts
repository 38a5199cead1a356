import { expect, test } from 'vitest'
import { FUNCTIONS } from '../../compose/functions/table.ts'
import { MERGE_POLICIES, ROUTES } from '../../compose/patches/patch.ts'
import { listAt } from '../../go/path.ts'
import { childOf, declaredKeys, siteOf, type Site } from '../site.ts'
import { marksOf, paste } from '../testing/editor.ts'
import { INPUT_NOTES } from './inputs.ts'
import { DOCUMENT_KINDS } from './kinds.ts'
import { noteAt } from './notes.ts'
import { asObject } from './object.ts'
import { PATCH_NOTES } from './patches.ts'
import { SCENARIO_KIND } from './patchbay.ts'

/** The fields, and the values of enums, that have no words. */
function undescribed(site: Site, seen = new Set<unknown>()): string[] {
  if (site.schema === undefined || seen.has(site.schema) || site.trail[0] === 'metadata') return []
  const path = site.trail.join('.')
  const values = listAt(site.schema, 'enum').filter((value) => site.note?.choices?.[value as string] === undefined)
  const below = [0, ...declaredKeys(site)].flatMap((key) =>
    undescribed(childOf(site, key), new Set([...seen, site.schema])),
  )
  return [
    ...(site.note || ['', 'spec', 'status'].includes(path) ? [] : [path]),
    ...values.map((value) => `${path}=${value as string}`),
    ...below,
  ]
}

test.each(DOCUMENT_KINDS)('every field of a $kind is described', ({ schema, notes }) => {
  expect(undescribed(siteOf(undefined, asObject({ schema: schema!, notes: notes! })))).toEqual([])
})

test.each(FUNCTIONS)('every field of the input of $name is described', async ({ name, load }) => {
  const described = { schema: (await load()).INPUT.schema, notes: INPUT_NOTES[name]!.notes }
  expect(undescribed(siteOf(undefined, asObject(described)))).toEqual([])
})

test('the patch types and policies are the engine’s', () => {
  const choices = (...trail: string[]) => Object.keys(noteAt(PATCH_NOTES, trail)!.choices!)
  expect(choices('patches', 'type')).toEqual([...Object.keys(ROUTES), 'PatchSet'])
  expect(choices('policy', 'toFieldPath')).toEqual(Object.keys(MERGE_POLICIES))
})

test.each([
  ['zzz: 1', []],
  ['upjet: {zzz: 1}', ['upjet']],
  ['cloud: [{zzz: 1}]', ['cloud', 0]],
  ['events: [{zzz: 1}]', ['events', 0]],
  ['events: [{delete: {zzz: 1}}]', ['events', 0, 'delete']],
])('the Scenario’s fields are those that its reader lists for %s', async (line, path) => {
  const { findings } = await marksOf(paste(`apiVersion: patchbay/v1\nkind: Scenario\n${line}`))
  const listed = /"zzz"\. Write (.*)\./.exec(findings.map(({ message }) => message).join('\n'))![1]!.split(/, | or /)
  const site = path.reduce((parent: Site, key) => childOf(parent, key), siteOf(undefined, asObject(SCENARIO_KIND)))
  expect(declaredKeys(site).toSorted()).toEqual(listed.toSorted())
})
