import { packageIn } from '../../compose/functions/identify.ts'
import { FUNCTIONS } from '../../compose/functions/table.ts'
import { listAt, mapAt, stringAt, valueAt, type Path } from '../../go/path.ts'
import { own, type ValueMap } from '../../go/value.ts'
import { nameOf, typeOf } from '../../kube/object.ts'
import { documentsOf } from '../../workspace/workspace.ts'
import type { Suggestion } from '../answers.ts'
import type { Question } from '../question.ts'
import { objectsOfKind, Scene } from '../scene.ts'
import { INPUT_NOTES } from '../schemas/inputs.ts'
import type { Naming } from '../schemas/notes.ts'

export type Name = Pick<Suggestion, 'label' | 'detail' | 'about'>

type Lister = (question: Question, path: Path) => Name[] | Promise<Name[]>

function named(objects: readonly ValueMap[]): Name[] {
  return objects.map((object) => ({ label: nameOf(object), detail: typeOf(object).kind }))
}

function ofKind(kind: string): Lister {
  return ({ sites }) => named(objectsOfKind(sites.workspace, kind))
}

/** The Composition that is being written, or else all. */
function compositionsOf({ cursor: { document }, sites }: Question): ValueMap[] {
  return document.kind === 'Composition' ? [document] : objectsOfKind(sites.workspace, 'Composition')
}

const LISTERS: Readonly<Record<Naming, Lister>> = {
  composition: ofKind('Composition'),
  'environment-config': ofKind('EnvironmentConfig'),
  secret: ofKind('Secret'),

  // The path ends in `resources`, an index, `patches`, an index and `patchSetName`.
  'patch-set': ({ cursor }, path) =>
    listAt(cursor.document, ...path.slice(0, -5), 'patchSets').map((set) => {
      const targets = listAt(set, 'patches').flatMap((patch) => stringAt(patch, 'toFieldPath') ?? [])
      return {
        label: stringAt(set, 'name') ?? '',
        about: targets.length > 0 ? `Writes ${targets.join(', ')}.` : undefined,
      }
    }),

  function: ({ sites }) => [
    ...documentsOf(sites.workspace, 'functions').map((declared) => {
      const { name = '', tag } = packageIn(declared) ?? {}
      return { label: nameOf(declared.value), detail: tag, about: own(INPUT_NOTES, name)?.about }
    }),
    ...FUNCTIONS.map(({ name, version }) => ({ label: name, detail: version, about: own(INPUT_NOTES, name)?.about })),
  ],

  'pipeline-step': (question) =>
    compositionsOf(question)
      .flatMap((composition) => listAt(composition, 'spec', 'pipeline'))
      .map((step) => ({ label: stringAt(step, 'step') ?? '', detail: stringAt(step, 'functionRef', 'name') })),

  composed: (question) =>
    compositionsOf(question)
      .flatMap((composition) => [...new Scene(question.sites.workspace, question.samples, composition).composed])
      .map(([label, detail]) => ({ label, detail })),

  // Its kind stands beside the name, or beside the `ref` that holds the name.
  object: ({ cursor, sites, samples }, path) => {
    const holder = path.slice(0, path.at(-2) === 'ref' ? -2 : -1)
    const kind = stringAt(cursor.document, ...holder, 'kind')
    const composed = [...samples.values()].flatMap(({ resources }) => [...resources.values()])
    const objects = [...sites.workspace.documents.map(({ value }) => value), ...composed]
    return named(objects.filter((object) => kind === undefined || object.kind === kind))
  },

  property: ({ cursor: { document, before, after } }, path) => {
    const listed = listAt(document, ...path.slice(0, -1))
    return Object.keys(mapAt(valueAt(document, path.slice(0, -2)), 'properties') ?? {})
      .filter((name) => name === before + after || !listed.includes(name))
      .map((label) => ({ label }))
  },

  'terraform-type': async ({ sites }) =>
    (await sites.catalog.listKinds().catch(() => [])).map(({ type, kind }) => ({ label: type, detail: kind })),
}

/** The things in the workspace that the value at a path could name, each once. */
export async function namesFor(naming: Naming, question: Question, path: Path): Promise<Name[]> {
  const seen = new Set([''])
  return (await LISTERS[naming](question, path)).filter(({ label }) => seen.size < seen.add(label).size)
}
