import { claimedType, compositeTypeOf } from '../../compose/definition.ts'
import { compositionWanted } from '../../compose/render/choose.ts'
import { stringAt } from '../../go/path.ts'
import { hasLabels, nameOf, typeOf } from '../../kube/object.ts'
import { typeKey } from '../../trace/place.ts'
import { groupBy, nearest, type Located } from './survey.ts'

export interface Pair {
  /** An XR or a claim. */
  readonly subject: Located
  readonly composition: Located
}

/** The Compositions and XRDs of a repository, by the type key of their XR. */
export class Definitions {
  readonly compositions: ReadonlyMap<string, readonly Located[]>
  readonly xrds: ReadonlyMap<string, readonly Located[]>
  readonly #all: { readonly compositions: Located[]; readonly xrds: Located[] }
  readonly #composites = new Map<string, string | undefined>()

  constructor(documents: readonly Located[]) {
    const withRole = (wanted: Located['role']): Located[] => documents.filter(({ role }) => role === wanted)
    this.#all = { compositions: withRole('composition'), xrds: withRole('xrd') }
    this.compositions = groupBy(this.#all.compositions, (each) => typeKey(compositeTypeOf(each)))
    this.xrds = groupBy(
      this.#all.xrds,
      ({ value }) => `${stringAt(value, 'spec', 'names', 'kind')}.${stringAt(value, 'spec', 'group')}`,
    )
  }

  /** The type key of the XR that a document is or claims, if a Composition is for it. */
  compositeOf({ value }: Located): string | undefined {
    const type = typeOf(value)
    const own = typeKey(type)
    if (!this.#composites.has(own)) {
      const key = typeKey(claimedType(this.#all, type) ?? type)
      this.#composites.set(own, this.compositions.has(key) ? key : undefined)
    }
    return this.#composites.get(own)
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
