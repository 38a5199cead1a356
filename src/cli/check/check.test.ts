import { expect, it } from 'vitest'
import {
  API,
  composition,
  legacyXrd,
  object,
  patchStep,
  templateStep,
  thing,
  thingText,
} from '../../compose/testing/pipelines.ts'
import type { ValueMap } from '../../go/value.ts'
import { shell, yaml } from '../testing/shell.ts'
import { annotation } from './github.ts'

const GOOD = [patchStep(thing('a'))]
const BAD = [templateStep('{{ fail "broken" }}')]

const forKind = (kind: string, name: string, pipeline: ValueMap[] = GOOD, labels: ValueMap = {}) =>
  composition(pipeline, { compositeTypeRef: { apiVersion: API, kind } }, { name, labels })
const xr = (kind: string, name: string, crossplane: ValueMap = {}) => object(kind, name, { spec: { crossplane } })

async function checked(files: Record<string, string>) {
  const { status, json } = await shell(files).patchbay('check @ --json')
  const { cases, findings } = json()
  return {
    status,
    cases,
    verdicts: cases.map(({ title, verdict }: Record<string, string>) => `${title}: ${verdict}`),
    alarms: findings
      .filter(({ severity }: Record<string, string>) => severity !== 'info')
      .map(({ file, line, severity, code }: Record<string, string>) => `${file}:${line} ${severity} ${code}`),
  }
}

it('pairs examples with the Compositions that they select, and passes over the rest of a repository', async () => {
  const { status, verdicts, alarms } = await checked({
    'apis/db/aws.yaml': yaml(forKind('Db', 'aws', GOOD, { cloud: 'aws' })),
    'apis/db/gcp.yaml': yaml(forKind('Db', 'gcp', GOOD, { cloud: 'gcp' })),
    'apis/net/composition.yaml': yaml(forKind('Net', 'net')),
    'examples/all.yaml': yaml(
      xr('Db', 'one', { compositionRef: { name: 'gcp' } }),
      xr('Db', 'two', { compositionSelector: { matchLabels: { cloud: 'aws' } } }),
    ),
    'examples/kustomization.yaml': 'apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\n',
    'examples/web.yaml': 'apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: NOT VALID}\n',
    'deploy/broken.yaml': 'apiVersion: v1\nkind: Service\nspec: [\n',
    'node_modules/x/c.yaml': yaml(forKind('Db', 'vendored', BAD)),
    'mkdocs.yml': 'nav: !custom [\n',
  })
  expect(verdicts).toEqual([
    'Composition net: undefined',
    'Db one with Composition gcp: settled',
    'Db two with Composition aws: settled',
  ])
  expect([status, alarms]).toEqual([0, ['apis/net/composition.yaml:7 warning composite-missing']])
})

it('keeps apart folders that use one kind, and counts lines as the file has them', async () => {
  const both = yaml(forKind('Other', 'other'), forKind('App', 'app', BAD))
  const { status, verdicts, alarms } = await checked({
    'a/all.yaml': yaml(forKind('App', 'app'), xr('App', 'demo')),
    'b/compositions.yaml': both,
    'b/xrs.yaml': yaml(xr('App', 'demo'), xr('Other', 'too')),
  })
  expect(verdicts.map((text: string) => text.split(': ')[1])).toEqual(['settled', 'failing', 'settled'])
  const line = both.split('\n').findIndex((text) => text.includes('broken')) + 1
  expect([status, alarms]).toEqual([1, [`b/compositions.yaml:${line} error template-failed`]])
})

it('pairs across trees that mirror each other', async () => {
  const { verdicts } = await checked(
    Object.fromEntries(
      ['aws', 'gcp'].flatMap((cloud) => [
        [`apis/${cloud}/db/composition.yaml`, yaml(forKind('Db', cloud))],
        [`examples/${cloud}/db.yaml`, yaml(xr('Db', cloud))],
      ]),
    ),
  )
  expect(verdicts).toEqual(['Db aws with Composition aws: settled', 'Db gcp with Composition gcp: settled'])
})

it('brings in the XRD, nested Compositions and template files, wherever they lie', async () => {
  const input = { ...(templateStep('').input as ValueMap), source: 'FileSystem', fileSystem: { dirPath: '/templates' } }
  const { cases, alarms } = await checked({
    'examples/claim.yaml': yaml(object('AppClaim', 'demo', { spec: {} }, { namespace: 'shop' })),
    'apis/app/definition.yaml': yaml(legacyXrd({ claimNames: { kind: 'AppClaim', plural: 'appclaims' } })),
    'apis/app/composition.yaml': yaml(composition([patchStep(thing('inner', { kind: 'Inner' }))])),
    'apis/inner/composition.yaml': yaml(forKind('Inner', 'inner', [templateStep('', { input })])),
    'apis/inner/templates/thing.yaml.tmpl': thingText('a', '    gotemplating.fn.crossplane.io/ready: "True"'),
  })
  expect(cases).toMatchObject([{ verdict: 'settled', files: expect.objectContaining({ length: 5 }) }])
  expect(alarms).toEqual([])
})

it('fails for a broken Composition and a misspelt kind, and warns of a chart', async () => {
  const { status, alarms } = await checked({
    'a/c.yaml': `${yaml(forKind('App', 'app'))}  oops: [\n`,
    'b/all.yaml': yaml(xr('Netwrok', 'lab'), forKind('Network', 'net')),
    'chart/templates/c.yaml': `{{- if .Values.on }}\n${yaml(forKind('Chart', 'chart'))}{{- end }}\n`,
  })
  expect(alarms.map((text: string) => text.replace(/:\d+/, ''))).toEqual([
    expect.stringMatching(/^a\/c.yaml error /),
    'chart/templates/c.yaml warning paste-helm-template',
    'b/all.yaml error composite-type-mismatch',
  ])
  expect(status).toBe(1)
})

it('writes GitHub annotations', async () => {
  const { patchbay } = shell({ 'apis/app.yaml': yaml(xr('App', 'demo'), forKind('App', 'app', BAD)) })
  const { status, stdout } = await patchbay('check @ --format github')
  expect(stdout).toMatch(
    /^::error file=apis\/app.yaml,line=\d+,title=template-failed::.*broken.*\n::error file=apis\/app.yaml,title=verdict::/,
  )
  expect(status).toBe(1)
  expect(annotation({ severity: 'info', code: 'c', file: 'a,b::c%.yaml', line: 2, message: '5%\r\n::stop, x' })).toBe(
    '::notice file=a%2Cb%3A%3Ac%25.yaml,line=2,title=c::5%25%0D%0A::stop, x',
  )
})
