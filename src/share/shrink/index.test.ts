import { readdirSync, readFileSync } from 'node:fs'
import { expect, it } from 'vitest'
import { BUNDLED_SETTINGS } from '../../engine/bundled-packs.ts'
import { runSimulation } from '../../engine/simulate.ts'
import { lineCount } from '../lines.ts'
import { composition, filesOf, templated, XR } from '../testing/samples.ts'
import { shrink } from './index.ts'

const codes = ({ diagnostics }) => diagnostics.filter(({ severity }) => severity !== 'info').map(({ code }) => code)

/** Shrinks to the first finding, or to the verdict. */
async function shrunk(files, symptom?) {
  const before = await runSimulation(files, BUNDLED_SETTINGS)
  let last
  for await (const progress of shrink(files, symptom ?? before.diagnostics[0], BUNDLED_SETTINGS)) {
    expect(lineCount(progress.files)).toBeLessThanOrEqual(lineCount(last?.files ?? files))
    last = progress
  }
  const after = await runSimulation(last.files, BUNDLED_SETTINGS)
  return { ...last, before, after, text: last.files.map(({ text }) => text).join('---\n') }
}

const bucket = (name, from) => `  # The bucket ${name}
  - name: ${name}
    base: {apiVersion: s3.aws.upbound.io/v1beta1, kind: Bucket, spec: {forProvider: {region: a, tags: {a: b}}}}
    patches:
    - {type: PatchSet, patchSetName: ${from}}
    - fromFieldPath: spec.region
      toFieldPath: spec.forProvider.region
`

const SETS = `  patchSets:
  - name: good
    patches: [{fromFieldPath: spec.owner, toFieldPath: spec.forProvider.tags.owner}]
  - name: bad
    patches:
    - fromFieldPath: spec.size
      toFieldPath: spec.forProvider.tags.size
      transforms: [{type: map, map: {big: large}}]
`

it('keeps the one patch that fails, and what makes the workspace valid', async () => {
  const buckets = Array.from({ length: 12 }, (_, index) => bucket(`b${index}`, index === 7 ? 'bad' : 'good'))
  const { text, before, after, hasNewTrouble } = await shrunk(
    filesOf(XR, composition(`${SETS}  resources:\n${buckets.join('')}`)),
  )
  expect(after.diagnostics[0].message).toBe(before.diagnostics[0].message)
  expect(codes(before)).toEqual(expect.arrayContaining(codes(after)))
  expect(hasNewTrouble).toBe(false)
  expect(text.match(/name: b\d+/g)).toEqual(['name: b7'])
  expect(text).toContain('size: 3')
  expect(text).not.toMatch(/patchSet|owner|#/)
})

const TEMPLATE = `{{- $spec := .observed.composite.resource.spec }}
{{- $unused := dict
    "a" 1 }}
{{- range $i := until 2 }}
---
apiVersion: example.org/v1
kind: Other
metadata:
  annotations:
    {{ setResourceNameAnnotation (print "other" $i) }}
{{- end }}
---
apiVersion: example.org/v1
kind: Part
metadata:
  annotations:
    {{ setResourceNameAnnotation "part" }}
spec:
  size: {{ $spec.size }}
  {{- if not $spec.size }}
  empty: true
  {{- else }}
  owner: {{ $spec.onwer }}
  {{- end }}
`

it('reduces a template, and keeps the field that a misspelt path meant', async () => {
  const files = filesOf(XR, templated(TEMPLATE))
  const slipIn = ({ diagnostics }) => diagnostics.find(({ message }) => message.includes('onwer'))
  const slip = slipIn(await runSimulation(files, BUNDLED_SETTINGS))
  const { text, after } = await shrunk(files, slip)
  expect(slipIn(after).message).toBe(slip.message)
  expect(text).toContain('owner: {{ $spec.onwer }}')
  expect(text).toContain('owner: shop')
  expect(text).not.toMatch(/\b(?:range|unused|Other|if|else|end|size|empty)\b/)
})

it('keeps a loop', async () => {
  const folder = new URL('../../lessons/examples/two-owners/', import.meta.url)
  const names = readdirSync(folder).filter((name) => name.endsWith('.yaml'))
  const own = names.map((name) => ({ name, text: readFileSync(new URL(name, folder), 'utf8') }))
  const { text, after } = await shrunk([...own, ...filesOf(XR, templated(TEMPLATE))], 'verdict')
  expect(after.result.at(-1).verdict).toBe('looping')
  expect(text).not.toContain('Inbox')
})

it('reduces text that is broken', async () => {
  const { files, before, after } = await shrunk(filesOf(XR, templated(TEMPLATE).replace('Inline', '"Inline" x')))
  expect(after.diagnostics[0].message).toBe(before.diagnostics[0].message)
  expect(lineCount(files)).toBeLessThan(15)
})

it('refuses a finding that the workspace does not show', async () => {
  await expect(shrunk(filesOf(XR), { code: 'a', severity: 'error', message: 'b' })).rejects.toThrow(/no longer shows/)
})

it('does not keep fields only because the finding’s advice lists them', async () => {
  const xrd = `apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata: {name: inboxes.example.org}
spec:
  group: example.org
  names: {kind: Inbox, plural: inboxes}
  versions:
  - name: v1
    served: true
    referenceable: true
    schema:
      openAPIV3Schema:
        properties:
          spec: {type: object, properties: {region: {type: string}, size: {type: integer}, owner: {type: string}}}
`
  const resources = `  resources:
  - name: a
    base: {apiVersion: example.org/v1, kind: Part}
    patches: [{fromFieldPath: spec.unheardOf}]
`
  const files = filesOf(XR, composition(resources), xrd)
  const { text, before, after } = await shrunk(files)
  expect(before.diagnostics[0].message).toMatch(/It declares \w+, \w+/)
  expect(after.diagnostics[0].code).toBe('source-undeclared')
  expect(text).toContain('spec.unheardOf')
  expect(after.diagnostics[0].message).not.toMatch(/It declares \w+, \w+/)
})
