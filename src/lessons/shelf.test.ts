import { expect, test } from 'vitest'
import { readExample } from './example.ts'
import { readLesson } from './lesson.ts'
import { readShelf } from './shelf.ts'

const LESSON = `title: Region
summary: Set it.
section: Basics
order: 1
text: Some text.
task: A task.
hint: A hint.
goal:
- given: {xr.yaml: {spec: {region: b}}}
  expect:
  - {resource: bucket, field: spec.region, equals: b}
solution:
- {find: "one\\ntwo", replace: three}
`
const FOLDER = { 'lesson.yaml': LESSON, 'composition.yaml': 'one\ntwo\n', 'xr.yaml': 'kind: X\n' }

function shelf(files, id = 'region', noun = 'lesson', read = readLesson) {
  const texts = Object.entries(files).map(([name, text]) => [`./course/${id}/${name}`, text])
  return readShelf(noun, Object.fromEntries(texts), read)
}

test('a folder is a lesson, whose other files are its workspace', () => {
  const [lesson] = shelf(FOLDER).items
  expect(lesson).toMatchObject({ id: 'region', title: 'Region', edit: 'composition.yaml' })
  expect(lesson.solution.files).toEqual([
    { name: 'composition.yaml', text: 'three\n' },
    { name: 'xr.yaml', text: 'kind: X\n' },
  ])
})

test('files saved on Windows give the same lesson', () => {
  const saved = Object.entries(FOLDER).map(([name, text]) => [name, `\uFEFF${text.replaceAll('\n', '\r\n')}`])
  expect(shelf(Object.fromEntries(saved))).toEqual(shelf(FOLDER))
})

test('so does text with the non-breaking spaces of a web page', () => {
  const copied = LESSON.replace('title: ', 'title:\u00a0')
  expect(shelf({ ...FOLDER, 'lesson.yaml': copied })).toEqual(shelf(FOLDER))
})

test.each([
  ['hint:', 'hnit:', '7: In the lesson, the document has no field "hnit". Write hint.'],
  ['task: A task.\n', '', '1: In the lesson, task is missing. Write a string.'],
  ['order: 1', 'order: first', '4: In the lesson, order is "first". Write a number.'],
  ['order: 1', 'order: 1\nedit: main.yaml', '5: In the lesson, edit is "main.yaml". Write the file to change'],
  ['{xr.yaml:', '{xr.yml:', '9: In the lesson, given has no field "xr.yml". Write xr.yaml.'],
  ['equals: b', 'equals: b, absent: true', '11: Write exactly one of equals, sameAs'],
  ['equals: b', 'absent: false', '11: In the lesson, absent is false. Write true.'],
  ['spec.region,', 'spec..region,', '11: This is not a field path'],
  [/expect:\n.*/, 'expect: []', '10: In the lesson, expect is []. Write a list of at least one item.'],
  ['one\\ntwo', 'four', '13: "four" is in none of the files.'],
  ['one\\ntwo', 'n', '13: "n" is in the files more than once.'],
  ['title: Region', 'title: Region: west', '1: '],
  ['title:', '```yaml\ntitle:', '1: Remove the Markdown fence'],
])('with %s as %s, the error is at its line', (find, replace, error) => {
  const { items, malformed } = shelf({ ...FOLDER, 'lesson.yaml': LESSON.replace(find, replace) })
  expect(items).toEqual([])
  expect(malformed.get('region')).toContainEqual(expect.stringContaining(`region/lesson.yaml:${error}`))
})

test.each([
  [{ 'lesson.yml': LESSON, 'xr.yaml': '' }, 'a', 'a: The folder has no lesson.yaml.'],
  [{ 'lesson.yaml': LESSON }, 'a', 'a: The folder has no file for the editor beside lesson.yaml.'],
  [{ ...FOLDER, 'lesson.yaml': '' }, 'a', 'a/lesson.yaml: Write exactly one YAML document.'],
  [FOLDER, 'My lesson', 'My lesson: Name the folder with lower-case letters, digits and dashes.'],
])('a folder that is no lesson says why: %#', (files, id, error) => {
  expect(shelf(files, id).malformed.get(id)).toEqual([error])
})

test('an example is checked in the same way', () => {
  const text = `${LESSON.split('text:')[0]}acts:\n- name: Then\n  beats:\n  - {text: Look., show: {pane: cloud}}\n`
  expect(shelf({ 'example.yaml': text, 'xr.yaml': '' }, 'a', 'example', readExample).malformed.get('a')).toEqual([
    'a/example.yaml:8: In the example, pane is "cloud". Write resources, terraform, reconcile or graph.',
  ])
})
