import { BUNDLED_SETTINGS } from '../../../../engine/bundled-packs.ts'
import { render, traceRender } from '../../../../engine/render.ts'
import type { SourceRange } from '../../../../trace/source.ts'
import type { File } from '../../../../workspace/workspace.ts'

const XR = `apiVersion: example.org/v1
kind: XApp
metadata: {name: demo}
spec: {region: eu, size: 3, answer: 'no', version: '1.10', zones: [a, b], tags: {x: '1', z: '2'}, note: 'a: b'}
`

/** The start of a composed resource. Its `spec` goes on from here, indented by two. */
export function thing(name = 'out') {
  return `apiVersion: example.org/v1\nkind: Thing\nmetadata:\n  annotations:\n    {{ setResourceNameAnnotation "${name}" }}\nspec:\n`
}

export function special(kind: string) {
  return `apiVersion: meta.gotemplating.fn.crossplane.io/v1alpha1\nkind: ${kind}\n`
}

export function inline(template: string) {
  return `source: Inline\ninline:\n  template: |\n${template.replace(/^/gm, '    ')}`
}

/** An XR, and a Composition with a go-templating step for each input. */
export function filesOf(...inputs: string[]): File[] {
  const steps = inputs.map(
    (input, index) => `  - step: step-${index}
    functionRef: {name: function-go-templating}
    input:
      apiVersion: gotemplating.fn.crossplane.io/v1beta1
      kind: GoTemplate
${input.replace(/^/gm, '      ')}
`,
  )
  const text = `apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {name: app}
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: XApp}
  mode: Pipeline
  pipeline:
${steps.join('')}`
  return [
    { name: 'xr.yaml', text: XR },
    { name: 'composition.yaml', text },
  ]
}

/** One step whose template has the XR's spec in `$s`. */
export function withTemplate(template: string) {
  return filesOf(inline(`{{- $s := .observed.composite.resource.spec }}\n${template}`))
}

export function renderFiles(files: File[]) {
  return render(files, BUNDLED_SETTINGS)
}

export function traceFiles(files: File[]) {
  return traceRender(files, BUNDLED_SETTINGS)
}

export function textAt(files: File[], range: SourceRange | undefined) {
  return files.find(({ name }) => name === range?.file)?.text.slice(range!.start, range!.end)
}
