import { basename } from 'node:path'
import { COMPOSITE_LABEL, CLAIM_NAME_LABEL } from '../../compose/metadata.ts'
import { stepsOf } from '../../compose/pipeline/steps.ts'
import { groupBy } from '../../go/group-by.ts'
import { mapAt, stringAt } from '../../go/path.ts'
import { label, nameOf, typeOf } from '../../kube/object.ts'
import { foldersOf, type Input } from '../inputs/input.ts'
import type { Definitions, Pair } from './pairs.ts'
import { nearest, type Located, type Survey } from './survey.ts'

/** Kinds that a Composition or a provider may read without spelling the kind. */
const READ_BY_NAME = new Set(['EnvironmentConfig', 'Secret', 'ProviderConfig', 'ClusterProviderConfig'])

export function isManaged({ value }: Located): boolean {
  return mapAt(value, 'spec', 'forProvider') !== undefined
}

/** A cluster holds one object of each name. */
function nearestByName(candidates: readonly Located[], to: Located): Located[] {
  return [...groupBy(candidates, ({ value }) => nameOf(value)).values()].map((named) => nearest(named, to)[0]!)
}

/** Finds what a pair needs besides itself. */
export class Companions {
  readonly #definitions: Definitions
  readonly #subjects: ReadonlySet<Located>
  readonly #byFolder: ReadonlyMap<string, readonly Located[]>
  readonly #functions: ReadonlyMap<string, readonly Located[]>
  readonly #environments: readonly Located[]
  readonly #flagged: readonly Located[]
  readonly #templates: readonly { readonly input: Input; readonly place: readonly string[] }[]

  constructor({ documents, templates }: Survey, definitions: Definitions, subjects: readonly Located[]) {
    this.#definitions = definitions
    this.#subjects = new Set(subjects)
    this.#byFolder = groupBy(documents, ({ folder }) => folder)
    this.#functions = groupBy(
      documents.filter(({ role }) => role === 'functions'),
      ({ value }) => nameOf(value),
    )
    this.#environments = documents.filter(({ value }) => value.kind === 'EnvironmentConfig')
    this.#flagged = documents.filter(({ input, role }) => input.role !== undefined && role !== 'xr')
    this.#templates = templates.map((input) => ({ input, place: [...foldersOf(input.path), basename(input.path)] }))
  }

  of(pair: Pair): { readonly documents: Located[]; readonly templates: Input[] } {
    const { definitions, templates, kinds, text } = this.#tree(pair)
    const functions = definitions.flatMap((composition) =>
      stepsOf(composition).flatMap(({ functionName }) =>
        nearest(this.#functions.get(functionName) ?? [], composition).slice(0, 1),
      ),
    )
    const folders = [...new Set([pair.subject.folder, pair.composition.folder])]
    const neighbours = folders.flatMap((folder) => {
      const all = this.#byFolder.get(folder)!
      const isAlone = all.every((each) => each === pair.subject || !this.#subjects.has(each))
      return all.filter((each) => !this.#subjects.has(each) && isNeeded(each, pair.subject, kinds, isAlone))
    })
    const lacksEnvironment =
      /environment-?configs/i.test(text) && !neighbours.some(({ value }) => value.kind === 'EnvironmentConfig')
    const distant = lacksEnvironment ? nearestByName(nearest(this.#environments, pair.subject), pair.subject) : []
    return { documents: [...definitions, ...functions, ...neighbours, ...distant, ...this.#flagged], templates }
  }

  /** The Composition, its XRD and its templates, and those of each kind of XR that they spell, and so on. */
  #tree({ subject, composition: top }: Pair): {
    definitions: Located[]
    templates: Input[]
    kinds: Set<string>
    text: string
  } {
    const chosen = new Map([[this.#definitions.compositeOf(subject)!, [top]]])
    const [definitions, templates, kinds]: [Located[], Input[], Set<string>] = [[], [], new Set()]
    let text = ''
    for (const [key, compositions] of chosen) {
      const xrd = this.#definitions.xrdNear(key, compositions[0]!)
      definitions.push(...compositions, ...(xrd === undefined ? [] : [xrd]))
      for (const composition of compositions) {
        const own = this.#templatesOf(composition)
        templates.push(...own)
        const { start, end } = composition.source.range
        const written = [composition.input.text.slice(start, end), ...own.map((each) => each.text)].join('\n')
        text += written
        for (const [, kind] of written.matchAll(/\bkind["']?\s*[:=]\s*["']?(\w+)/g)) kinds.add(kind!)
        for (const [other, candidates] of this.#definitions.compositions) {
          const dot = other.indexOf('.')
          const isSpelled = kinds.has(other.slice(0, dot)) && written.includes(`${other.slice(dot + 1)}/`)
          if (!isSpelled || chosen.has(other)) continue
          chosen.set(other, nearestByName([...nearest(candidates, composition), ...candidates], composition))
        }
      }
    }
    return { definitions, templates, kinds, text }
  }

  #templatesOf(composition: Located): Input[] {
    return stepsOf(composition).flatMap(({ input }) => {
      const folder = stringAt(input, 'fileSystem', 'dirPath')?.split('/').findLast(Boolean)
      if (folder === undefined) return []
      const inFolder = this.#templates.filter(({ place }) => place.includes(folder))
      return nearest(inFolder.length > 0 ? inFolder : this.#templates, composition).map((each) => each.input)
    })
  }
}

/** Whether a document in the folder of an XR or its Composition is part of that XR's story. */
function isNeeded(document: Located, subject: Located, kinds: ReadonlySet<string>, isAlone: boolean): boolean {
  const { role, value, input } = document
  if (role === 'composition' || role === 'xrd' || role === 'functions') return false
  if (input === subject.input || role === 'crd' || role === 'context' || role === 'supplied') return true
  if (role === 'scenario') return isAlone
  if (role === 'observed') {
    return isAlone || [COMPOSITE_LABEL, CLAIM_NAME_LABEL].some((key) => label(value, key) === nameOf(subject.value))
  }
  const { kind } = typeOf(value)
  return kinds.has(kind) || READ_BY_NAME.has(kind) || (isAlone && (input.origin !== 'found' || isManaged(document)))
}
