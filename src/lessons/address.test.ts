import { expect, test } from 'vitest'
import { addressOf, openGuide } from './address.ts'

test('an address opens an example at a beat, with the files of its act', () => {
  const guide = { kind: 'example', id: 'two-owners', beat: 4 }
  const { files, view } = openGuide(addressOf(guide))
  expect(view).toEqual({ pane: 'reconcile', guide })
  expect(files.map(({ name }) => name)).toEqual(['resources.yaml', 'scenario.yaml'])
  expect(files[1].text).toContain('presets: []')
})

test.each(['', '&beat=0', '&beat=99', '&beat=1.5', '&beat=x'])(
  'an example with "%s" opens at its first beat',
  (rest) => {
    expect(openGuide(`example=two-owners${rest}`).view.guide.beat).toBe(1)
  },
)

test('a lesson opens on the file to change', () => {
  expect(openGuide('lesson=map').view).toEqual({ file: 'composition.yaml', guide: { kind: 'lesson', id: 'map' } })
})

test('an unknown name is refused, with the nearest', () => {
  expect(() => openGuide('lesson=patch-set')).toThrow('no lesson named "patch-set". Did you mean patch-sets?')
  expect(() => openGuide('example=%')).toThrow('no example named "%".')
})
