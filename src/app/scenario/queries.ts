import { PRESETS } from '../../catalog/presets/presets.ts'
import type { Settings } from '../../engine/settings.ts'
import { rosterOf } from '../../explain/roster.ts'
import { listAt, valueAt } from '../../go/path.ts'
import { compact, isMap, type Value, type ValueMap } from '../../go/value.ts'
import { readYaml } from '../../kube/yaml/read.ts'
import { writeFlow } from '../../kube/yaml/write.ts'
import { addToScenario, removeFromScenario, setScenarioSetting, targetFor } from '../../simulate/scenario/edit.ts'
import { LineIndex } from '../../trace/lines.ts'
import { inCluster } from '../../trace/place.ts'
import { documentsOf, type File } from '../../workspace/workspace.ts'
import type { Proposal } from '../state/propose.ts'
import { proposeFor } from '../worker/propose.ts'
import type { Session } from '../worker/session.ts'

export type List = 'events' | 'cloud' | 'presets'

export interface ScenarioView {
  /** The document as it is written. */
  readonly written: ValueMap
  /** Each item on one line. */
  readonly lists: Readonly<Record<List, readonly string[]>>
  readonly presets: readonly { readonly name: string; readonly about: string }[]
}

export function scenario({ run }: Session, _args: null): ScenarioView {
  const written = documentsOf(run.workspace, 'scenario')[0]?.value ?? {}
  const list = (name: List): string[] =>
    listAt(written, name).map((item) => (typeof item === 'string' ? item : writeFlow(item)))
  return {
    written,
    lists: { events: list('events'), cloud: list('cloud'), presets: list('presets') },
    presets: Object.entries(PRESETS).map(([name, { about }]) => ({ name, about })),
  }
}

export interface Subject {
  readonly name: string
  /** How an event names it. */
  readonly target: ValueMap
  readonly inCloud: boolean
  readonly hasForProvider: boolean
}

export function subject({ run }: Session, resource: string): Subject | undefined {
  const member = rosterOf(run).members.find(({ id }) => id === resource)
  const ref = member?.objects.at(-1)
  const object = ref && run.timeline.history(inCluster(ref)).findLast(({ after }) => after !== undefined)?.after
  if (member === undefined || ref === undefined || object === undefined) return undefined
  const objects = run.timeline
    .worldAt()
    .flatMap(({ place, after }) => (place.store === 'cluster' && after ? [after] : []))
  return {
    name: member.name,
    target: targetFor(object, objects),
    inCloud: run.timeline.history({ store: 'config', ref }).length > 0,
    hasForProvider: valueAt(object, ['spec', 'forProvider']) !== undefined,
  }
}

/** What a control asks to have written into the Scenario. */
export type Wish =
  | { readonly type: 'set'; readonly keys: readonly string[]; readonly value: Value | undefined }
  | { readonly type: 'add'; readonly list: List; readonly item: Value }
  | { readonly type: 'remove'; readonly list: List; readonly index: number }
  /** An event, or with `cloud` a cloud object, made from YAML that the user typed. */
  | {
      readonly type: 'write'
      readonly event: string
      readonly yaml: string
      readonly target?: ValueMap | undefined
      readonly after?: number | undefined
    }

export async function edit(
  _settings: Settings,
  { files, wish }: { files: readonly File[]; wish: Wish },
): Promise<Proposal> {
  if (wish.type === 'set') return proposeFor(files, (workspace) => setScenarioSetting(workspace, wish.keys, wish.value))
  if (wish.type === 'add') return proposeFor(files, (workspace) => addToScenario(workspace, wish.list, wish.item))
  if (wish.type === 'remove')
    return proposeFor(files, (workspace) => removeFromScenario(workspace, wish.list, wish.index))
  const { event, yaml, target, after } = wish
  const { documents, diagnostics } = readYaml('', yaml)
  const fault = diagnostics.find(({ severity }) => severity === 'error')
  if (fault !== undefined)
    return { error: `Line ${new LineIndex(yaml).lineAt(fault.source?.start ?? 0)}: ${fault.message}` }
  const value = documents[0]?.value
  if (documents.length !== 1 || !isMap(value)) return { error: 'Write one YAML map.' }
  const item = compact({
    [event]: target ? { target, merge: value } : value,
    after: after === undefined ? undefined : BigInt(after),
  })
  return proposeFor(files, (workspace) =>
    event === 'cloud' ? addToScenario(workspace, 'cloud', value) : addToScenario(workspace, 'events', item),
  )
}
