import fc from 'fast-check'
import { strFromU8, unzipSync } from 'fflate'
import { expect, it } from 'vitest'
import { BUNDLED_SETTINGS } from '../engine/bundled-packs.ts'
import { render } from '../engine/render.ts'
import { runSimulation } from '../engine/simulate.ts'
import { FIRST_EXAMPLE } from '../lessons/first-example.ts'
import { writeExport } from './export.ts'
import { readImport } from './import.ts'
import { renderKit } from './render-kit.ts'
import { hostileSnapshot } from './testing/hostile.ts'
import { composition, filesOf, templated, XR } from './testing/samples.ts'

async function kitOf(files, wanted = {}) {
  return renderKit((await runSimulation(files, BUNDLED_SETTINGS)).run, wanted, BUNDLED_SETTINGS)
}

/** What the kit's command prints, each file in the role that its flag gives it. */
const rendered = ({ files }) =>
  render(
    files.map((file) => ({ ...file, role: file.name.split('.')[0] })),
    BUNDLED_SETTINGS,
  )

it('renders the selected round, with its observed resources', async () => {
  const [first, last] = [await kitOf(FIRST_EXAMPLE.files, { round: 1 }), await kitOf(FIRST_EXAMPLE.files)]
  expect(first.command).toBe(
    'crossplane composition render xr.yaml composition.yaml functions.yaml --xrd xrd.yaml --include-function-results',
  )
  expect(Object.keys((await rendered(first)).composed)).toEqual(['vpc'])
  expect(last.command).toContain('--observed-resources observed.yaml')
  expect((await rendered(last)).composed.subnet.spec.forProvider.vpcId).toMatch(/^vpc-/)
})

it('converts spec.resources, which the real command refuses', async () => {
  const resources = '  resources:\n  - name: a\n    base: {apiVersion: example.org/v1, kind: Part}\n'
  const kit = await kitOf(filesOf(XR, composition(resources)))
  expect(kit.notes).toEqual([expect.stringContaining('converted to a pipeline')])
  expect(kit.files[1].text).toContain('mode: Pipeline')
  expect(kit.files[2].text).toContain('package: xpkg.crossplane.io/crossplane-contrib/function-patch-and-transform:v')
  expect(Object.keys((await rendered(kit)).composed)).toEqual(['a'])
})

it('gives credentials as the cluster held them, and runs published functions in Docker', async () => {
  const credentials =
    '    credentials:\n    - {name: c, source: Secret, secretRef: {name: s, namespace: n1}}\n    input:'
  const kit = await kitOf(
    filesOf(
      XR,
      templated('# nothing').replace('    input:', credentials),
      'apiVersion: v1\nkind: Secret\nmetadata: {name: s, namespace: n1}\nstringData: {a: b}\n',
      `apiVersion: pkg.crossplane.io/v1
kind: Function
metadata: {name: function-go-templating, annotations: {render.crossplane.io/runtime: Development}}
spec: {package: example.org/function-go-templating:v0.12.2}`,
    ),
  )
  expect(kit.files.find(({ name }) => name === 'credentials.yaml').text).toContain('data:\n  a: Yg==')
  expect(kit.files[2].text).not.toContain('Development')
})

it('renders an XR that the API server refuses, and nothing without one', async () => {
  const refused = FIRST_EXAMPLE.files.map((file) => ({
    ...file,
    text: file.name === 'xr.yaml' ? `${file.text}  undeclared: 1\nstray: 1\n` : file.text,
  }))
  expect((await rendered(await kitOf(refused))).composed).toHaveProperty('vpc')
  expect(await kitOf(filesOf(XR))).toBeUndefined()
})

it('holds the command beside its files', async () => {
  const kit = await kitOf(FIRST_EXAMPLE.files)
  const zip = unzipSync(writeExport(FIRST_EXAMPLE, kit))
  for (const name of ['README.txt', 'render.sh']) expect(strFromU8(zip[name])).toContain(kit.command)
  for (const name of kit.command.match(/\S+\.yaml/g)) expect(Object.keys(zip)).toContain(name)
})

it('carries any workspace, under paths that stay in its folder', async () => {
  await fc.assert(
    fc.asyncProperty(hostileSnapshot, async (given) => {
      const zip = writeExport(given, undefined)
      for (const path of Object.keys(unzipSync(zip))) expect(path).not.toMatch(/(?:^|\/)[./]|[\\:\p{Cc}]/u)
      const files = given.files.map((file) => ({ ...file, text: file.text.replace(/^\ufeff/, '') }))
      const { snapshot } = await readImport([{ path: 'a.zip', content: new Blob([zip]) }])
      expect(snapshot).toEqual({ ...given, files })
    }),
    { seed: 1, numRuns: 100 },
  )
})
