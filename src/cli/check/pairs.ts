import { claimedType, compositeTypeOf, controllerFor } from '../../compose/definition.ts'
import { compositionWanted } from '../../compose/render/choose.ts'
import { groupBy } from '../../go/group-by.ts'
import { stringAt } from '../../go/path.ts'
import { hasLabels, nameOf, typeOf } from '../../kube/object.ts'
import { typeKey, type TypeRef } from '../../trace/place.ts'
import { nearest, type Located } from './survey.ts'

export interface Pair {
  /** An XR or a claim. */
  readonly subject: Located
  readonly composition: Located
}

interface Scope {
  readonly compositions: readonly Located[]
  readonly xrds: readonly Located[]
  /** What `compositeIn` has answered. */
  readonly known: Map<string, string | undefined>
}

function scopeOf(documents: readonly Located[]): Scope {
  const withRole = (wanted: Located['role']): Located[] => documents.filter(({ role }) => role === wanted)
  return { compositions: withRole('composition'), xrds: withRole('xrd'), known: new Map() }
}

function compositeIn(scope: Scope, type: TypeRef): string | undefined {
  const own = typeKey(type)
  if (!scope.known.has(own))
    scope.known.set(own, controllerFor(scope, type) && typeKey(claimedType(scope, type) ?? type))
  return scope.known.get(own)
}

/** The Compositions and XRDs of a repository, by the type key of their XR. */
export class Definitions {
  readonly compositions: ReadonlyMap<string, readonly Located[]>
  readonly xrds: ReadonlyMap<string, readonly Located[]>
  readonly #everywhere: Scope
  readonly #byFolder: ReadonlyMap<string, Scope>

  constructor(documents: readonly Located[]) {
    this.#everywhere = scopeOf(documents)
    const folders = groupBy(documents, ({ folder }) => folder)
    this.#byFolder = new Map(Array.from(folders, ([folder, held]) => [folder, scopeOf(held)]))
    this.compositions = groupBy(this.#everywhere.compositions, (each) => typeKey(compositeTypeOf(each)))
    this.xrds = groupBy(
      this.#everywhere.xrds,
      ({ value }) => `${stringAt(value, 'spec', 'names', 'kind')}.${stringAt(value, 'spec', 'group')}`,
    )
  }

  /** The type key of the XR that a document is or claims, if a Composition is for it. Its own folder has the first say. */
  compositeOf({ value, folder }: Located): string | undefined {
    const type = typeOf(value)
    const key = compositeIn(this.#byFolder.get(folder)!, type) ?? compositeIn(this.#everywhere, type)
    return key !== undefined && this.compositions.has(key) ? key : undefined
  }

  xrdNear(key: string, composition: Located): Located | undefined {
    return nearest(this.xrds.get(key) ?? [], composition)[0]
  }
}

function mayUse(subject: Located, composition: Located, xrd: Located | undefined): boolean {
  const { name, labels } = compositionWanted(subject, xrd)
  if (compositeTypeOf(composition).apiVersion !== typeOf(subject.value).apiVersion) return false
  return name === undefined ? hasLabels(composition.value, labels) : nameOf(composition.value) === name
}

/**
 * Each XR with the nearest Compositions that it may use, and each Composition that is left with the nearest XR that may
 * use it. An XR that may use none gets the nearest of its type, and its run then says what is wrong.
 */
export function pairUp(subjects: readonly Located[], definitions: Definitions): Pair[] {
  return [...groupBy(subjects, (subject) => definitions.compositeOf(subject)!)].flatMap(([key, ofType]) => {
    const compositions = definitions.compositions.get(key)!
    const xrds = new Map(compositions.map((composition) => [composition, definitions.xrdNear(key, composition)]))
    const fits = (subject: Located, composition: Located): boolean =>
      mayUse(subject, composition, xrds.get(composition))
    const pairs = ofType.flatMap((subject) => {
      const usable = compositions.filter((composition) => fits(subject, composition))
      const chosen = usable.length > 0 ? nearest(usable, subject) : nearest(compositions, subject).slice(0, 1)
      return chosen.map((composition) => ({ subject, composition }))
    })
    const paired = new Set(pairs.map(({ composition }) => composition))
    const others = compositions
      .filter((composition) => !paired.has(composition))
      .flatMap((composition) => {
        const [subject] = nearest(
          ofType.filter((each) => fits(each, composition)),
          composition,
        )
        return subject === undefined ? [] : { subject, composition }
      })
    return [...pairs, ...others]
  })
}
