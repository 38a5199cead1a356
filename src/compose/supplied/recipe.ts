import { withIntegers } from '../../go/numbers.ts'
import { listAt, mapAt, stringAt, withValueAt } from '../../go/path.ts'
import { isMap, type ValueMap } from '../../go/value.ts'
import { nameOf, refOf, typeOf, type KubeObject } from '../../kube/object.ts'
import { writeYaml } from '../../kube/yaml/write.ts'
import { objectKey } from '../../trace/place.ts'
import { enclosing, type Step } from '../../trace/step.ts'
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

/** The pasted objects that a function may ask for, as they stood when an earlier step did. */
function requiredObjects(reconcile: Step | undefined, workspace: Workspace): KubeObject[] {
  const fetched = (reconcile?.children ?? []).filter(({ kind }) => kind === 'require').flatMap(({ reads }) => reads)
  const all = [
    ...documentsOf(workspace, 'required').map(({ value }) => value),
    ...fetched.map((read) => read.document).filter(isMap),
  ]
  return [...new Map(all.map((object) => [objectKey(refOf(object)), object])).values()]
}

/** The command and files with which real Crossplane runs a pipeline up to and including a step. */
export function recipeFor(step: Step<'function'>, workspace: Workspace): Recipe {
  const { request, index } = step.detail
  const reconcile = enclosing(step, 'reconcile')
  const composition = reconcile?.children.find((child) => child.kind === 'select')?.detail.composition ?? {}
  const pipeline = listAt(composition, 'spec', 'pipeline')
    .slice(0, index + 1)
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
    ['--required-resources ', 'required.yaml', requiredObjects(reconcile, workspace)],
    ['--function-credentials ', 'credentials.yaml', documentsOf(workspace, 'credentials').map(({ value }) => value)],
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
    '--include-function-results --include-context',
  ]
  return {
    command: words.join(' '),
    files: [
      ...used.map(([, name, objects]) => ({ name, text: stream(objects) })),
      ...seeds.map(({ name, text }) => ({ name, text })),
    ],
    unknownPackages: functions.filter((item) => stringAt(item, 'spec', 'package') === UNKNOWN_PACKAGE).map(nameOf),
    target: { step: step.detail.step, composite: typeOf(xr).kind, fromRound: enclosing(step, 'round')?.detail.number },
  }
}
