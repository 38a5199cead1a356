import { claimedType } from '../compose/definition.ts'
import { ENVIRONMENT_KEY } from '../compose/functions/context-keys.ts'
import { mergePatch } from '../kube/merge-patch.ts'
import { listAt, mapAt, stringAt } from '../go/path.ts'
import { compact, type Value, type ValueMap } from '../go/value.ts'
import { typeOf } from '../kube/object.ts'
import { typeKey } from '../trace/place.ts'
import { documentsOf, type Workspace } from '../workspace/workspace.ts'
import type { Sample, Samples } from './samples.ts'

/** The objects of a kind that were pasted. */
export function objectsOfKind({ documents }: Workspace, kind: string): ValueMap[] {
  return documents.map(({ value }) => value).filter((value) => value.kind === kind)
}

/** What one Composition works on: what the text says now, filled out by what the last good run saw. */
export class Scene {
  readonly sample: Sample | undefined
  readonly #workspace: Workspace
  readonly #composition: ValueMap

  constructor(workspace: Workspace, samples: Samples, composition: ValueMap) {
    this.#workspace = workspace
    this.#composition = composition
    this.sample = samples.get(typeKey(typeOf(this.typeRef)))
  }

  private get typeRef(): ValueMap {
    return mapAt(this.#composition, 'spec', 'compositeTypeRef') ?? {}
  }

  get xr(): ValueMap {
    const workspace = this.#workspace
    const definitions = { compositions: documentsOf(workspace, 'composition'), xrds: documentsOf(workspace, 'xrd') }
    const key = typeKey(typeOf(this.typeRef))
    const written = documentsOf(workspace, 'xr').flatMap(({ value }): ValueMap[] => {
      if (typeKey(typeOf(value)) === key) return [value]
      const claimed = claimedType(definitions, typeOf(value))
      return claimed && typeKey(claimed) === key ? [compact({ spec: value.spec })] : []
    })
    return { ...mergePatch(written[0] ?? {}, this.sample?.xr ?? {}), ...this.typeRef }
  }

  /** Where no run has made one, the data of every EnvironmentConfig. */
  get environment(): ValueMap {
    const passed = [...(this.sample?.requests.values() ?? [])].map(({ context }) => mapAt(context, ENVIRONMENT_KEY))
    const configs = objectsOfKind(this.#workspace, 'EnvironmentConfig').map((config) => mapAt(config, 'data') ?? {})
    return this.sample?.environment ?? passed.findLast(Boolean) ?? configs.reduce<ValueMap>(mergePatch, {})
  }

  /** The resource that an entry of `resources` makes. An entry with no name goes by its index. */
  resource(entry: Value | undefined, index: number): ValueMap {
    const base = mapAt(entry, 'base')
    const live = this.sample?.resources.get(stringAt(entry, 'name') ?? String(index))
    if (base === undefined || live === undefined) return base ?? live ?? {}
    return live.kind === base.kind && live.apiVersion === base.apiVersion ? mergePatch(base, live) : base
  }

  /** The kind of each composed resource, by its name in the Composition. */
  get composed(): Map<string, string> {
    const spec = mapAt(this.#composition, 'spec')
    const entries = [spec, ...listAt(spec, 'pipeline').map((step) => mapAt(step, 'input'))].flatMap((holder) =>
      listAt(holder, 'resources'),
    )
    const kinds = new Map([...(this.sample?.resources ?? [])].map(([name, object]) => [name, typeOf(object).kind]))
    for (const entry of entries) {
      const name = stringAt(entry, 'name')
      if (name !== undefined) kinds.set(name, stringAt(entry, 'base', 'kind') ?? kinds.get(name) ?? '')
    }
    return kinds
  }
}
