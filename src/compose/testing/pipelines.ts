import { BUNDLED_SETTINGS } from '../../engine/bundled-packs.ts'
import { traceRender } from '../../engine/render.ts'
import type { Settings } from '../../engine/settings.ts'
import { runSimulation } from '../../engine/simulate.ts'
import type { Value, ValueMap } from '../../go/value.ts'
import { applyEdits } from '../../kube/yaml/apply-edits.ts'
import { writeYaml } from '../../kube/yaml/write.ts'
import type { Diagnostic } from '../../trace/diagnostic.ts'
import type { File } from '../../workspace/workspace.ts'

// Builders of small workspaces about an `App` in example.org/v1, and runs of them.

export const API = 'example.org/v1'

export function object(kind: string, name: string, fields: ValueMap = {}, metadata: ValueMap = {}): ValueMap {
  return { apiVersion: API, kind, metadata: { name, ...metadata }, ...fields }
}

export function composition(pipeline: readonly Value[], spec: ValueMap = {}, metadata: ValueMap = {}): ValueMap {
  return {
    apiVersion: 'apiextensions.crossplane.io/v1',
    kind: 'Composition',
    metadata: { name: 'app', ...metadata },
    spec: { compositeTypeRef: { apiVersion: API, kind: 'App' }, mode: 'Pipeline', pipeline, ...spec },
  }
}

/** An XRD of Crossplane 1's shape, whose claim is a `Site`. */
export function legacyXrd(spec: ValueMap = {}): ValueMap {
  const open = { type: 'object', properties: { size: { type: 'string' }, url: { type: 'string' } } }
  const openAPIV3Schema = { type: 'object', properties: { spec: open, status: open } }
  return {
    apiVersion: 'apiextensions.crossplane.io/v1',
    kind: 'CompositeResourceDefinition',
    metadata: { name: 'apps.example.org' },
    spec: {
      group: 'example.org',
      names: { kind: 'App', plural: 'apps' },
      claimNames: { kind: 'Site', plural: 'sites' },
      versions: [{ name: 'v1', served: true, referenceable: true, schema: { openAPIV3Schema } }],
      ...spec,
    },
  }
}

export function patchStep(...resources: ValueMap[]): ValueMap {
  const input = { apiVersion: 'pt.fn.crossplane.io/v1beta1', kind: 'Resources', resources }
  return { step: 'patch', functionRef: { name: 'function-patch-and-transform' }, input }
}

/** A patch-and-transform resource that is ready as soon as it exists. */
export function thing(name: string, base: ValueMap = {}, more: ValueMap = {}): ValueMap {
  return { name, base: { apiVersion: API, kind: 'Thing', ...base }, readinessChecks: [{ type: 'None' }], ...more }
}

export function templateStep(template: string, more: ValueMap = {}): ValueMap {
  const input = { apiVersion: 'gotemplating.fn.crossplane.io/v1beta1', kind: 'GoTemplate', source: 'Inline' }
  return {
    step: 'template',
    functionRef: { name: 'function-go-templating' },
    input: { ...input, inline: { template } },
    ...more,
  }
}

/** A template's text for one Thing. */
export function thingText(name: string, rest = ''): string {
  return `---\napiVersion: ${API}\nkind: Thing\nmetadata:\n  annotations:\n    {{ setResourceNameAnnotation "${name}" }}\n${rest}\n`
}

export const AUTO_READY = { step: 'ready', functionRef: { name: 'function-auto-ready' } }
export const CUSTOM = { step: 'custom', functionRef: { name: 'function-kcl' } }

export function observed(name: string, fields: ValueMap = {}, metadata: ValueMap = {}): ValueMap {
  return object('Thing', `live-${name}`, fields, {
    annotations: { 'crossplane.io/composition-resource-name': name },
    ...metadata,
  })
}

export function scenario(events: readonly Value[], more: ValueMap = {}): ValueMap {
  return { apiVersion: 'patchbay/v1', kind: 'Scenario', providers: 'none', events, ...more }
}

export function workspace(...documents: ValueMap[]): File[] {
  return [{ name: 'all.yaml', text: documents.map((each) => writeYaml(each, { asGiven: true })).join('---\n') }]
}

function finder(files: readonly File[], diagnostics: readonly Diagnostic[]) {
  return {
    /** The codes of errors and warnings. */
    alarms: diagnostics.filter(({ severity }) => severity !== 'info').map(({ code }) => code),
    /** The finding with a code, the first line of the text that it marks, and the files after its fix. */
    finding: (code: string) => {
      const found = diagnostics.find((each) => each.code === code)
      if (found === undefined) throw new Error(`No ${code} in: ${diagnostics.map((each) => each.message).join('\n')}`)
      const text = files.find(({ name }) => name === found.source?.file)?.text ?? ''
      const marked = found.source && text.slice(found.source.start, found.source.end).split('\n')[0]
      return { ...found, marked, fixed: applyEdits(files, found.fix?.edits ?? []) }
    },
  }
}

export async function rendered(files: readonly File[], more: Partial<Settings> = {}) {
  const { result, error, run, diagnostics } = await traceRender(files, { ...BUNDLED_SETTINGS, ...more })
  if (result === undefined) throw new Error(error)
  return { ...result, run, diagnostics, ...finder(files, diagnostics) }
}

export async function simulated(files: readonly File[]) {
  const { result: phases, error, run, diagnostics } = await runSimulation(files, BUNDLED_SETTINGS)
  if (phases === undefined) throw new Error(error)
  /** The objects of a kind when a phase ends, by default the last. */
  const all = (kind: string, phase = -1) => phases.at(phase)!.objects.filter((each) => each.kind === kind)
  return { phases, run, all, one: (kind: string, phase = -1) => all(kind, phase)[0]!, ...finder(files, diagnostics) }
}
