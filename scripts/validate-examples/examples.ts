import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { runSimulation } from '../../src/engine/simulate.ts'
import type { Run } from '../../src/explain/rule.ts'
import { configAt } from '../../src/explain/terraform-config.ts'
import { marshal } from '../../src/go/json.ts'
import { mapAt, stringAt } from '../../src/go/path.ts'
import type { ValueMap } from '../../src/go/value.ts'
import { hasLabels, nameOf, namespaceOf, refOf, typeOf, type KubeObject } from '../../src/kube/object.ts'
import { factsOf } from '../../src/terraform/backing.ts'
import { inCluster, objectKey, typeKey } from '../../src/trace/place.ts'
import { stepsOfKind, type Step } from '../../src/trace/step.ts'
import { readYaml } from '../../src/kube/yaml/read.ts'
import { readWorkspace } from '../../src/workspace/read.ts'
import type { File } from '../../src/workspace/workspace.ts'
import { SETTINGS } from '../settings.ts'

/** One managed resource of an example file. */
export interface Example {
  readonly file: string
  readonly type: string
  readonly name: string
  /** As first written, before late initialization. Undefined when the simulated provider never got that far. */
  readonly block: ValueMap | undefined
  /** Why it did not. */
  readonly held?: string | undefined
}

const UUID = '11111111-2222-3333-4444-555555555555'

/** What the providers' test tool puts in place of its placeholders, by a part of their names. */
const TEST_DATA: readonly (readonly [RegExp, string])[] = [
  [/^Rand\./, 'opr4nd0m'],
  [/account_id$/, '123456789012'],
  [/region$/, 'us-west-1'],
  [/subscription_resource_id$/, `/subscriptions/${UUID}`],
  [/(tenant|object|client|subscription)_id$/, UUID],
  [/member$/, 'user:jane@example.com'],
  [/projectNumber$/, '123456789012'],
  [/project/, 'example-project'],
]

function withTestData(text: string): string {
  return text.replaceAll(/\$\{((?:Rand|data|project)\.[^}]*)\}/g, (_, name: string) => {
    return TEST_DATA.find(([pattern]) => pattern.test(name))?.[1] ?? 'example'
  })
}

/** Whether a ref or selector beside the field that a step could not fill asks for this object. */
function isWanted(run: Run, { subject, detail, start }: Step<'reference'>, object: KubeObject): boolean {
  const holder = mapAt(run.timeline.documentAt(subject!, start), ...detail.field.slice(0, -1))
  const name = String(detail.field.at(-1)).slice(0, 3)
  const hints = Object.entries(holder ?? {}).filter(([key]) => key.startsWith(name) && /(Refs?|Selector)$/.test(key))
  return hints
    .flatMap(([, hint]) => hint)
    .some((hint) => {
      const labels = mapAt(hint, 'matchLabels')
      return labels === undefined ? stringAt(hint, 'name') === nameOf(object) : hasLabels(object, labels)
    })
}

/** Simulates a manifest, adding from the provider's other examples whatever it refers to and lacks. */
async function simulateWithTargets(file: File, pool: readonly KubeObject[]): Promise<Run> {
  const added = new Set<KubeObject>()
  for (;;) {
    const others = { name: 'others.yaml', text: [...added].map((object) => marshal(object)).join('\n---\n') }
    const { run } = await runSimulation([others, file], SETTINGS)
    const held = new Set(run.workspace.documents.map(({ value }) => objectKey(refOf(value))))
    const count = added.size
    for (const step of stepsOfKind(run.trace, 'reference')) {
      if (!/not found|no resources matched/.test(step.message ?? '')) continue
      const fits = (object: KubeObject): boolean =>
        typeKey(typeOf(object)) === typeKey(step.detail.target) &&
        namespaceOf(object) === step.subject!.ref.namespace &&
        !held.has(objectKey(refOf(object))) &&
        isWanted(run, step, object)
      if ([...added].some((object) => isWanted(run, step, object) && object.kind === step.detail.target.kind)) continue
      const target = pool.find(fits)
      if (target === undefined) continue
      held.add(objectKey(refOf(target)))
      added.add(target)
    }
    if (added.size === count) return run
  }
}

function examplesOf(run: Run, file: string): Example[] {
  const connects = stepsOfKind(run.trace, 'connect').filter(({ outcome }) => outcome === 'applied')
  const reconciles = stepsOfKind(run.trace, 'reconcile')
  const own = run.workspace.documents.filter(({ source }) => source.range.file === file)
  return own.flatMap(({ value }): Example[] => {
    const facts = factsOf(run.catalog.loaded(typeOf(value).apiVersion, typeOf(value).kind))
    if (facts === undefined) return []
    const key = (ref = refOf(value)): string => objectKey({ ...ref, namespace: undefined })
    const connect = connects.find(({ subject }) => key(subject!.ref) === key())
    const resource = connect && run.timeline.documentAt(inCluster(connect.subject!.ref), connect.start)
    const held = reconciles.findLast(({ subject }) => subject && key(subject.ref) === key())?.message
    const block = resource && configAt(run, facts, resource, connect.start).block
    return [{ file, type: facts.schema.type, name: nameOf(value), block, held }]
  })
}

/** Simulates each manifest under a folder, which fills its references and secrets. */
export async function examplesUnder(folder: string): Promise<Example[]> {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.yaml'))
    .sort()
    .map((name) => ({ name, text: withTestData(readFileSync(join(folder, name), 'utf8')) }))
  const pool = files.flatMap((file) => readWorkspace([file], readYaml).documents.map(({ value }) => value))
  const examples: Example[] = []
  for (const file of files) examples.push(...examplesOf(await simulateWithTargets(file, pool), file.name))
  return examples
}
