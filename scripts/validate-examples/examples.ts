import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { DEFAULT_SEED, DEFAULT_START_TIME, type Settings } from '../../src/engine/settings.ts'
import { runSimulation } from '../../src/engine/simulate.ts'
import type { ValueMap } from '../../src/go/value.ts'
import { refOf, typeOf } from '../../src/kube/object.ts'
import { factsOf } from '../../src/terraform/backing.ts'
import { inCluster, objectKey } from '../../src/trace/place.ts'
import { stepsOfKind } from '../../src/trace/step.ts'
import { configAt } from '../../src/explain/terraform-config.ts'

/** One managed resource of an example file. */
export interface Example {
  readonly file: string
  readonly type: string
  readonly name: string
  /** As first written, before late initialisation. Undefined when the simulated provider never got that far. */
  readonly block: ValueMap | undefined
  /** Why it did not. */
  readonly held?: string | undefined
}

const PACKS = new URL('../../public/catalog/', import.meta.url)
const SETTINGS: Settings = {
  seed: DEFAULT_SEED,
  startTime: DEFAULT_START_TIME,
  loadPack: (name) => Promise.resolve(JSON.parse(readFileSync(new URL(`${name}.json`, PACKS), 'utf8'))),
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

async function examplesIn(file: string, text: string): Promise<Example[]> {
  const { run } = await runSimulation([{ name: file, text: withTestData(text) }], SETTINGS)
  const connects = stepsOfKind(run.trace, 'connect').filter(({ outcome }) => outcome === 'applied')
  const reconciles = stepsOfKind(run.trace, 'reconcile')
  return run.workspace.documents.flatMap(({ value }): Example[] => {
    const facts = factsOf(run.catalog.loaded(typeOf(value).apiVersion, typeOf(value).kind))
    if (facts === undefined) return []
    const key = (ref = refOf(value)): string => objectKey({ ...ref, namespace: undefined })
    const connect = connects.find(({ subject }) => key(subject!.ref) === key())
    const resource = connect && run.timeline.documentAt(inCluster(connect.subject!.ref), connect.start)
    const held = reconciles.findLast(({ subject }) => subject && key(subject.ref) === key())?.message
    const block = resource && configAt(run, facts, resource, connect.start).block
    return [{ file, type: facts.schema.type, name: refOf(value).name, block, held }]
  })
}

/** Simulates each manifest under a folder by itself, which fills its references and secrets. */
export async function examplesUnder(folder: string): Promise<Example[]> {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.yaml'))
  const examples: Example[] = []
  for (const file of files.sort()) examples.push(...(await examplesIn(file, readFileSync(join(folder, file), 'utf8'))))
  return examples
}
