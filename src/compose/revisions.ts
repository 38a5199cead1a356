import { cached } from '../go/cached.ts'
import { GoError } from '../go/error.ts'
import { marshal } from '../go/json.ts'
import { mapAt, stringAt } from '../go/path.ts'
import { sha256Hex } from '../go/sha256.ts'
import { hasLabels, nameOf, type KubeObject } from '../kube/object.ts'
import type { Store } from '../kube/store.ts'
import type { Document } from '../workspace/workspace.ts'
import type { Pass } from './composer.ts'
import type { Control } from './control.ts'
import { machinery } from './machinery.ts'

/** One state of a Composition. Its name ends in a hash of ours, which is not the one that Crossplane would give. */
export interface Revision {
  readonly name: string
  readonly composition: Document
  /** It went when its Composition was deleted. */
  readonly gone?: boolean
}

/** The revisions that each cluster has seen, the latest last. */
const histories = new WeakMap<Store, Map<string, Revision>>()
const names = new WeakMap<KubeObject, string>()

function revisionName(composition: KubeObject): string {
  return cached(names, composition, () => {
    const hashed = [['metadata', 'labels'], ['metadata', 'annotations'], ['spec']]
    const hash = sha256Hex(marshal(hashed.map((path) => mapAt(composition, ...path) ?? {})))
    return `${nameOf(composition)}-${hash.slice(0, 7)}`
  })
}

function historyOf({ store, compositions }: Control): Map<string, Revision> {
  const history = cached(histories, store, () => new Map<string, Revision>())
  const present = new Set(compositions.map(({ value }) => nameOf(value)))
  for (const [name, revision] of history) {
    if (!present.has(nameOf(revision.composition.value))) history.set(name, { ...revision, gone: true })
  }
  for (const composition of compositions) {
    const name = revisionName(composition.value)
    history.delete(name)
    history.set(name, { name, composition })
  }
  return history
}

/**
 * The revision that an XR follows: the one that a `Manual` policy pins, or else the latest that its selector allows.
 * A pin to a revision that this cluster never had, as in a pasted live XR, moves to the latest. Throws a `GoError`.
 */
export function revisionFor(pass: Pass, compositionName: string): Revision {
  const history = historyOf(pass.control)
  const policy = machinery(pass, 'compositionUpdatePolicy')
  const pinned = history.get(stringAt(machinery(pass, 'compositionRevisionRef'), 'name') ?? '')
  if (policy === 'Manual' && pinned !== undefined) {
    if (!pinned.gone) return pinned
    throw new GoError(
      `cannot get CompositionRevision: CompositionRevision.apiextensions.crossplane.io "${pinned.name}" not found`,
    )
  }
  const isNamed = ({ value }: Document): boolean => nameOf(value) === compositionName
  if (!pass.control.compositions.some(isNamed)) {
    throw new GoError(`cannot get Composition: Composition.apiextensions.crossplane.io "${compositionName}" not found`)
  }
  const labels = policy === 'Automatic' ? mapAt(machinery(pass, 'compositionRevisionSelector'), 'matchLabels') : {}
  const latest = [...history.values()].findLast(
    ({ composition, gone }) => !gone && isNamed(composition) && hasLabels(composition.value, labels ?? {}),
  )
  if (latest === undefined) throw new GoError('no compatible CompositionRevisions found')
  return latest
}
