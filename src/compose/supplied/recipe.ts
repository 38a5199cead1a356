import { withIntegers } from '../../go/numbers.ts'
import { listAt, mapAt, stringAt, withValueAt } from '../../go/path.ts'
import { isMap, type ValueMap } from '../../go/value.ts'
import { nameOf, refOf, typeOf, type KubeObject } from '../../kube/object.ts'
import { writeYaml } from '../../kube/yaml/write.ts'
import { objectKey } from '../../trace/place.ts'
import { enclosing, roundOf, type Step } from '../../trace/step.ts'
import { documentsOf, type Workspace } from '../../workspace/workspace.ts'
import { xrdOf } from '../definition.ts'
import { functionNamed, identify } from '../functions/identify.ts'
import { packageOf } from '../functions/table.ts'
import { withMetadata } from '../metadata.ts'
import type { FunctionOutput } from './document.ts'

/** How to get the output of a pipeline step that we cannot run, as it stood in one round. It is plain data. */
export interface Recipe {
  /** To run in a folder that holds `files`. It names only those files, so it needs no quoting. */
  readonly command: string
  readonly files: readonly { readonly name: string; readonly text: string }[]
  /** Functions whose package the workspace does not give. The user must fill it in, in `functions.yaml`. */
  readonly unknownPackages: readonly string[]
  /** The `FunctionOutput` into which the command's output goes. Drop `fromRound` to use it in all rounds. */
  readonly target: Omit<FunctionOutput, 'output'>
}

const UNKNOWN_PACKAGE = 'REGISTRY/PACKAGE:TAG'

function asPasted(object: KubeObject): KubeObject {
  return withMetadata(withIntegers(object), 'managedFields', undefined)
}

function declarations(pipeline: readonly ValueMap[], workspace: Workspace): KubeObject[] {
  const found = new Map<string, KubeObject>()
  for (const entry of pipeline) {
    const name = stringAt(entry, 'functionRef', 'name') ?? ''
    const known = identify(workspace, name, mapAt(entry, 'input'))
    const spec = { package: known === undefined ? UNKNOWN_PACKAGE : packageOf(known) }
    const made = { apiVersion: 'pkg.crossplane.io/v1', kind: 'Function', metadata: { name }, spec }
    found.set(name, functionNamed(workspace, name)?.value ?? made)
  }
  return [...found.values()]
}

/** What a step fetched for a role. The real command converts nothing, so an object gets the version asked for. */
function fetchedBy(step: Step, role: 'required' | 'credentials'): KubeObject[] {
  if (step.kind !== (role === 'required' ? 'require' : 'credential')) return []
  const objects = step.reads.map((read) => read.document).filter(isMap)
  if (step.kind !== 'require') return objects
  return objects.map((object) => ({ ...object, apiVersion: step.detail.selector.apiVersion }))
}

/** The pasted objects of a role, and those that the pipeline fetched, as they then stood. */
function objectsFor(role: 'required' | 'credentials', reconcile: Step | undefined, workspace: Workspace): KubeObject[] {
  const all = [
    ...documentsOf(workspace, role).map(({ value }) => value),
    ...(reconcile?.children ?? []).flatMap((step) => fetchedBy(step, role)),
  ]
  return [...new Map(all.map((object) => [objectKey(refOf(object)), object])).values()]
}

/** The command and files with which real Crossplane runs a pipeline up to and including a step, or all of it. */
export function recipeFor(step: Step<'function'>, workspace: Workspace, extent: 'step' | 'pipeline' = 'step'): Recipe {
  const { request, index } = step.detail
  const reconcile = enclosing(step, 'reconcile')
  const composition = reconcile?.children.find((child) => child.kind === 'select')?.detail.composition ?? {}
  const pipeline = listAt(composition, 'spec', 'pipeline')
    .slice(0, extent === 'step' ? index + 1 : undefined)
    .map((entry) => mapAt(entry) ?? {})
  const xr = request.observed.composite?.resource ?? {}
  const functions = declarations(pipeline, workspace)
  const xrd = xrdOf({ xrds: documentsOf(workspace, 'xrd'), compositions: [] }, typeOf(xr))
  const spec = { ...mapAt(composition, 'spec'), mode: 'Pipeline', pipeline }
  const inputs: [flag: string, name: string, objects: readonly KubeObject[]][] = [
    ['', 'xr.yaml', [xr]],
    ['', 'composition.yaml', [withValueAt(composition, ['spec'], spec)]],
    ['', 'functions.yaml', functions],
    ['--xrd ', 'xrd.yaml', xrd === undefined ? [] : [xrd.value]],
    [
      '--observed-resources ',
      'observed.yaml',
      [...request.observed.resources.values()].map(({ resource }) => resource),
    ],
    ['--required-resources ', 'required.yaml', objectsFor('required', reconcile, workspace)],
    ['--function-credentials ', 'credentials.yaml', objectsFor('credentials', reconcile, workspace)],
  ]
  const used = inputs.filter(([, , objects]) => objects.length > 0)
  const stream = (objects: readonly KubeObject[]): string =>
    objects.map((object) => writeYaml(asPasted(object), { asGiven: true })).join('---\n')
  const seeds = documentsOf(workspace, 'context')
    .flatMap(({ value }) => Object.entries(value))
    .filter(([key]) => /^[\w./-]+$/.test(key))
    .map(([key, value], at) => ({ key, name: `context-${at + 1}.yaml`, text: writeYaml(value) }))
  const words = [
    'crossplane composition render',
    ...used.map(([flag, name]) => flag + name),
    ...seeds.map(({ key, name }) => `--context-files ${key}=${name}`),
    '--include-function-results',
    // The real command refuses this flag on Windows and with a remote Docker, so it is left out where nothing needs it.
    ...(extent === 'step' ? ['--include-context'] : []),
  ]
  return {
    command: words.join(' '),
    files: [
      ...used.map(([, name, objects]) => ({ name, text: stream(objects) })),
      ...seeds.map(({ name, text }) => ({ name, text })),
    ],
    unknownPackages: functions.filter((item) => stringAt(item, 'spec', 'package') === UNKNOWN_PACKAGE).map(nameOf),
    target: { step: step.detail.step, composite: typeOf(xr).kind, fromRound: roundOf(step) },
  }
}
