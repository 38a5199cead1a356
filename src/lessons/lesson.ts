import type { ValueMap } from '../go/value.ts'
import type { Field } from '../kube/yaml/field.ts'
import { listNames } from '../trace/wording.ts'
import { readVariant, type Variant } from './change.ts'
import { ENTRY_FIELDS, filled, readEntry, type Entry, type Folder } from './entry.ts'
import { readExpectation, type Expectation } from './expectation.ts'
import type { Focus } from './focus.ts'

/** One run of the learner's work. */
export interface Case {
  /** Its heading, where what is `given` does not say enough. */
  readonly name: string | undefined
  /** JSON merge patches for the lesson's own files, by name. */
  readonly given: Readonly<Record<string, ValueMap>>
  readonly expect: readonly Expectation[]
}

/** `text`, `task` and `hint` are Markdown. */
export interface Lesson extends Entry {
  readonly text: string
  readonly task: string
  readonly hint: string
  /** The file that the learner changes. The goal is checked against the lesson's own copy of every other. */
  readonly edit: string
  readonly goal: readonly Case[]
  readonly solution: Variant
  /** The first field of the goal, and the first place that the solution changes. */
  readonly show: Focus
}

function readCase(field: Field, fixed: readonly string[]): Case | undefined {
  if (field.map(['name', 'given', 'expect']) === undefined) return undefined
  const given = field.at('given')
  const names = Object.keys(given.optional(() => given.map(fixed)) ?? {})
  return {
    name: field.at('name').optional((name) => name.text()),
    given: Object.fromEntries(names.map((name) => [name, given.at(name).map() ?? {}])),
    expect: filled(field.at('expect')).list('an expectation', readExpectation),
  }
}

function focusOn(expected: Expectation | undefined, { changes }: Variant): Focus {
  const field =
    expected && 'path' in expected && expected.path.length > 0
      ? { store: expected.store, path: expected.path }
      : undefined
  const pane = field?.store === 'config' ? 'terraform' : 'resources'
  return { pane, resource: expected?.resource, field, mark: changes[0]?.find }
}

export function readLesson(root: Field, folder: Folder): Lesson {
  root.map([...ENTRY_FIELDS, 'text', 'task', 'hint', 'edit', 'goal', 'solution'])
  const [text = '', task = '', hint = ''] = ['text', 'task', 'hint'].map((key) => root.at(key).text())
  const names = folder.files.map(({ name }) => name)
  const edit = root.at('edit').optional((field) => field.text()) ?? 'composition.yaml'
  if (!names.includes(edit)) root.at('edit').expected(`the file to change: ${listNames(names, 'or')}`)
  const fixed = names.filter((name) => name !== edit)
  const goal = filled(root.at('goal')).list('a case', (item) => readCase(item, fixed))
  const solution = readVariant(filled(root.at('solution')), folder.files)
  return {
    ...readEntry(root, folder),
    text,
    task,
    hint,
    edit,
    goal,
    solution,
    show: focusOn(goal[0]?.expect[0], solution),
  }
}
