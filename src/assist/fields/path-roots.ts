import { DEFAULT_PATCH_TYPE, ROUTES, type Side } from '../../compose/patches/patch.ts'
import { listAt, stringAt, valueAt, type Path } from '../../go/path.ts'
import { own } from '../../go/value.ts'
import { objectOf, strings } from '../../kube/schema/schema.ts'
import type { Question } from '../question.ts'
import { objectsOfKind, Scene } from '../scene.ts'
import { siteOf, type Site } from '../site.ts'

/** The documents that a field path leads into. A PatchSet's patches have one for each resource that uses it. */
export interface PathRoots {
  readonly roots: readonly Site[]
  readonly writes: boolean
}

const SECRET_REFERENCE = siteOf(undefined, { schema: objectOf(strings('name', 'namespace')), notes: {} })

class Roots {
  readonly #question: Question
  readonly #scene: Scene

  constructor(question: Question) {
    this.#question = question
    this.#scene = new Scene(question.sites.workspace, question.samples, question.cursor.document)
  }

  /** `owner` is the path of an entry of `resources` or of `patchSets`. */
  async of(side: Side, owner: Path = []): Promise<Site[]> {
    const { sites, cursor } = this.#question
    if (side === 'composite') return [await sites.object(this.#scene.xr)]
    if (side === 'environment') return [siteOf(this.#scene.environment)]
    const entries = [...listAt(cursor.document, ...owner.slice(0, -2), 'resources').entries()]
    const name = stringAt(cursor.document, ...owner, 'name')
    const users = entries.filter(([index, entry]) =>
      owner.at(-2) === 'resources'
        ? index === owner.at(-1)
        : listAt(entry, 'patches').some((patch) => stringAt(patch, 'patchSetName') === name),
    )
    const chosen = users.length > 0 ? users : entries
    return Promise.all(chosen.map(([index, entry]) => sites.object(this.#scene.resource(entry, index))))
  }

  async ofPatch(patch: Path, writes: boolean): Promise<Site[]> {
    const type = stringAt(this.#question.cursor.document, ...patch, 'type') ?? DEFAULT_PATCH_TYPE
    const { from, to } = own(ROUTES, type) ?? ROUTES[DEFAULT_PATCH_TYPE]!
    const owner = patch.slice(0, -2)
    if (owner.at(-1) === 'writeConnectionSecretToRef') return writes ? [SECRET_REFERENCE] : this.of('composite')
    if (owner.at(-1) !== 'environment') return this.of(writes ? to : from, owner)
    const inward = from === 'composite' || to === 'environment'
    return this.of(inward === writes ? 'environment' : 'composite')
  }

  /** The objects among which an entry's selector chooses. */
  ofSelector(entry: Path): Promise<Site[]> {
    const { sites, cursor } = this.#question
    const kind = stringAt(valueAt(cursor.document, entry), 'kind') ?? 'EnvironmentConfig'
    return Promise.all(objectsOfKind(sites.workspace, kind).map((object) => sites.object(object)))
  }
}

/** Undefined unless the cursor is in a field path. `trail` is that of the value's site. */
export async function pathRoots(question: Question, trail: readonly string[]): Promise<PathRoots | undefined> {
  const { path, document } = question.cursor
  if (document.kind !== 'Composition') return undefined
  const roots = new Roots(question)
  const reading = async (found: Promise<Site[]>): Promise<PathRoots> => ({ roots: await found, writes: false })
  switch (trail.slice(-2).join('.')) {
    case 'patches.fromFieldPath':
      return reading(roots.ofPatch(path.slice(0, -1), false))
    case 'variables.fromFieldPath':
      return reading(roots.ofPatch(path.slice(0, -4), false))
    case 'readinessChecks.fieldPath':
    case 'connectionDetails.fromFieldPath':
      return reading(roots.of('resource', path.slice(0, -3)))
    case 'matchLabels.valueFromFieldPath':
      return reading(roots.of('composite'))
    case 'selector.sortByFieldPath':
      return reading(roots.ofSelector(path.slice(0, -2)))
    case 'patches.toFieldPath':
      return { roots: await roots.ofPatch(path.slice(0, -1), true), writes: true }
    case 'environmentConfigs.toFieldPath':
      return { roots: await roots.of('environment'), writes: true }
    default:
      return undefined
  }
}
