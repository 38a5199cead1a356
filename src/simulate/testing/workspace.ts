import { patchStep, workspace } from '../../compose/testing/pipelines.ts'
import { BUNDLED_SETTINGS } from '../../engine/bundled-packs.ts'
import { runSimulation } from '../../engine/simulate.ts'
import { applyEdits } from '../../kube/yaml/apply-edits.ts'

export const string = { type: 'string' }
export const object = (properties, more = {}) => ({ type: 'object', properties, ...more })

export function xrd(spec, status?) {
  const openAPIV3Schema = object({ spec, ...(status && { status }) })
  return {
    apiVersion: 'apiextensions.crossplane.io/v2',
    kind: 'CompositeResourceDefinition',
    metadata: { name: 'apps.example.org' },
    spec: {
      group: 'example.org',
      names: { kind: 'App', plural: 'apps' },
      versions: [{ name: 'v1', served: true, referenceable: true, schema: { openAPIV3Schema } }],
    },
  }
}

export function app(spec, metadata = {}) {
  return { apiVersion: 'example.org/v1', kind: 'App', metadata: { name: 'shop', namespace: 'team', ...metadata }, spec }
}

function compositionOf(spec) {
  return {
    apiVersion: 'apiextensions.crossplane.io/v1',
    kind: 'Composition',
    metadata: { name: 'app' },
    spec: { compositeTypeRef: { apiVersion: 'example.org/v1', kind: 'App' }, ...spec },
  }
}

export const composition = (...resources) => compositionOf({ mode: 'Pipeline', pipeline: [patchStep(...resources)] })

export const nativeComposition = (...resources) => compositionOf({ resources })

/** A managed resource of a provider that the catalogue does not know. */
export function disk(name, patches = [], forProvider = {}) {
  return { name, base: { apiVersion: 'cloud.example.org/v1', kind: 'Disk', spec: { forProvider } }, patches }
}

export const from = (fromFieldPath, toFieldPath) => ({ fromFieldPath, toFieldPath })
export const back = (fromFieldPath, toFieldPath) => ({ type: 'ToCompositeFieldPath', fromFieldPath, toFieldPath })
export const scenario = (fields) => ({ apiVersion: 'patchbay/v1', kind: 'Scenario', ...fields })

/** Simulates files. Each finding comes with the line of text that it points at. */
async function playFiles(files) {
  const { result: phases, diagnostics, run, error } = await runSimulation(files, BUNDLED_SETTINGS)
  if (error !== undefined) throw new Error(error)
  const findings = diagnostics.map((diagnostic) => {
    const text = files.find(({ name }) => name === diagnostic.source?.file)?.text ?? ''
    const line = text.slice(text.lastIndexOf('\n', diagnostic.source?.start) + 1).split('\n')[0]
    return { ...diagnostic, line: line.trim() }
  })
  const finding = (code) => findings.find((candidate) => candidate.code === code)
  return {
    phases,
    findings,
    finding,
    trace: run.trace,
    alarms: findings.filter(({ severity }) => severity !== 'info').map(({ code }) => code),
    all: (kind, phase = -1) => phases.at(phase).objects.filter((candidate) => candidate.kind === kind),
    afterFix: (code) => playFiles(applyEdits(files, finding(code).fix.edits)),
  }
}

export const play = (...documents) => playFiles(workspace(...documents))
