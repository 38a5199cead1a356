import { rendered } from '../../testing/pipelines.ts'

/** A template on one line. `more` is further fields of it, and `base` further fields of its base. */
export function template(patches, { name = 'r', base = '', more = '' } = {}) {
  return `{name: ${name}, base: {apiVersion: ex.org/v1, kind: Thing, ${base}}, patches: [${patches}], ${more}}`
}

/** An existing resource for the template `name`. */
export function existing(fields = '', name = 'r') {
  const metadata = `{name: app-${name}, annotations: {crossplane.io/composition-resource-name: ${name}}}`
  return `{apiVersion: ex.org/v1, kind: Thing, metadata: ${metadata}, ${fields}}`
}

/** An XR and a Composition in either mode, with the parts given as flow YAML. */
export function workspace(
  mode,
  { spec = '{}', xr = '', metadata = '', resources, input = '', observed = [], others = [] },
) {
  const body = `resources: [${resources}], ${input}`
  const step = `{step: pt, functionRef: {name: function-patch-and-transform}, input: {apiVersion: pt.fn.crossplane.io/v1beta1, kind: Resources, ${body}}}`
  const composition = `apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {name: c}
spec: {compositeTypeRef: {apiVersion: ex.org/v1, kind: XApp}, ${mode === 'native' ? body : `mode: Pipeline, pipeline: [${step}]`}}
`
  return [
    {
      name: 'xr.yaml',
      text: `apiVersion: ex.org/v1\nkind: XApp\nmetadata: {name: app, ${metadata}}\nspec: ${spec}\n${xr}`,
    },
    { name: 'composition.yaml', text: composition },
    { name: 'observed.yaml', text: observed.join('\n---\n'), role: 'observed' },
    { name: 'others.yaml', text: others.join('\n---\n') },
  ]
}

export async function renderFiles(files) {
  const result = await rendered(files)
  const warnings = result.results.filter(({ severity }) => severity === 'Warning').map(({ message }) => message)
  return { ...result, warnings }
}

export function renderIn(mode, parts) {
  return renderFiles(workspace(mode, parts))
}
