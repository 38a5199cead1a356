import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import manifest from '../../package.json' with { type: 'json' }
import {
  AUTO_READY,
  composition,
  object,
  observed,
  patchStep,
  templateStep,
  thing,
  thingText,
} from '../compose/testing/pipelines.ts'
import { readLink } from '../share/link.ts'
import { shell, yaml } from './testing/shell.ts'

const XR = object('App', 'demo', { spec: { size: 'big' } })
const COPY = { patches: [{ fromFieldPath: 'spec.size', toFieldPath: 'spec.size' }] }
const FILES = { 'xr.yaml': yaml(XR), 'composition.yaml': yaml(composition([patchStep(thing('a', {}, COPY))])) }

const PRINTED = `---
apiVersion: example.org/v1
kind: App
metadata:
  name: demo
spec:
  crossplane:
    resourceRefs:
    - apiVersion: example.org/v1
      kind: Thing
      name: NAME
status:
  conditions:
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: WatchCircuitClosed
    status: "True"
    type: Responsive
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    reason: ReconcileSuccess
    status: "True"
    type: Synced
  - lastTransitionTime: "2024-01-01T00:00:00Z"
    message: 'Unready resources: a'
    reason: Creating
    status: "False"
    type: Ready
---
apiVersion: example.org/v1
kind: Thing
metadata:
  annotations:
    crossplane.io/composition-resource-name: a
  generateName: demo-
  labels:
    crossplane.io/composite: demo
  name: NAME
  ownerReferences:
  - apiVersion: example.org/v1
    blockOwnerDeletion: true
    controller: true
    kind: App
    name: demo
    uid: UID
spec:
  size: big
`

describe('render', () => {
  it('prints the XR and its resources as the real command does', async () => {
    const { status, stdout, stderr } = await shell(FILES).patchbay('render @xr.yaml @composition.yaml')
    expect(stdout.replace(/demo-\w{12}/g, 'NAME').replace(/uid: .*/, 'uid: UID')).toBe(PRINTED)
    expect([status, stderr]).toEqual([0, ''])
  })

  it('gives the same for files in any order, a folder, a pipe and a link', async () => {
    const { patchbay } = shell({
      ...FILES,
      'package.json': '{"name": "x"}',
      'ci.yaml': 'jobs: [',
      '.git/x.yaml': yaml(XR),
    })
    const { stdout } = await patchbay('render @xr.yaml @composition.yaml')
    const link = (await patchbay('link @')).stdout
    for (const [line, stdin] of [
      ['@composition.yaml @xr.yaml', ''],
      ['@ @xr.yaml', ''],
      ['- @composition.yaml', `\ufeff${FILES['xr.yaml'].replaceAll('\n', '\r\n')}`],
      [link.trim(), ''],
      ['-', link],
      ['@ --crossplane-version v2.3.4 --cache-dir x -f y --timeout 2m --include-context=false', ''],
    ]) {
      expect(await patchbay(`render ${line}`, { stdin })).toMatchObject({ status: 0, stdout, stderr: '' })
    }
  })

  it('adds the full XR, results and the context', async () => {
    const { patchbay } = shell({ ...FILES, 'value.json': '{"from": "file"}' })
    const { stdout } = await patchbay([
      ...'render @xr.yaml @composition.yaml -xrc --context-files a=@value.json;b=@value.json'.split(' '),
      '--context-values=b=[1, "x\\;=y"]',
    ])
    const documents = stdout.split('---\n').slice(1)
    expect(documents.map((text) => /^kind: (.*)/m.exec(text)![1])).toEqual([
      'App',
      'Thing',
      'Result',
      'Result',
      'Context',
    ])
    expect(documents[0]).toMatch(/resourceRefs:[^]*\n {2}size: big\nstatus:/)
    expect(documents[4]).toMatch(/fields:\n {2}a:\n {4}from: file\n[^]* {2}b:\n {2}- 1\n {2}- x;=y\n/)
  })

  it('sorts resources by name as text, and reads a folder of observed ones', async () => {
    const { patchbay } = shell({
      'app.yaml': yaml(XR, composition([patchStep(thing('9'), thing('10'))])),
      'live/ten.yml': yaml(observed('10')),
      'live/old/nine.yaml': yaml(observed('9')),
    })
    const { stdout } = await patchbay('render @app.yaml -o @live')
    expect(stdout.match(/^ {2}name: \w+-\w/gm)).toEqual(['  name: live-1', expect.stringContaining('demo-')])
  })

  it('runs spec.resources, and keeps every digit of an int64 in JSON', async () => {
    const native = composition([], { mode: 'Resources', resources: [thing('a', {}, COPY)] })
    const stdin = yaml(object('App', 'demo', { spec: { size: 9007199254740993n } }), native)
    expect((await shell().patchbay('render - --json', { stdin })).stdout).toContain('"size": 9007199254740993\n')
  })

  it('prints nothing but the error and its line when the pipeline fails', async () => {
    const { patchbay } = shell({ ...FILES, 'composition.yaml': yaml(composition([templateStep('{{ nope }}')])) })
    const { status, stdout, stderr } = await patchbay('render @')
    expect([status, stdout]).toEqual([1, ''])
    expect(stderr).toMatch(/^composition.yaml:\d+: error: .*\npatchbay: error: .*function "nope" not defined/)
  })

  it('is not misled by a folder called templates above the files', async () => {
    const { patchbay } = shell({
      'templates/db/xr.yaml': FILES['xr.yaml'],
      'templates/db/c.yaml': FILES['composition.yaml'],
    })
    expect((await patchbay('render @templates/db')).stdout).toContain('size: big')
  })
})

describe('wrong usage', () => {
  it.each([
    ['rendr x', 'Did you mean render?'],
    ['render', 'needs a file'],
    ['render @ --include-contxt', 'Did you mean --include-context?'],
    ['render @ --xrd', '--xrd needs a value'],
    ['render @ -o -r', '-o needs a value'],
    ['render @none.yaml', 'cannot read none.yaml: no such file or directory'],
    ['render @ --context-values a', 'has no "="'],
    ['render @ --context-values a={', 'cannot read the context value for key "a"'],
    ['render @ --timeout 5', 'takes a duration'],
    ['render - -', 'only once'],
    ['render https://example.org/xr.yaml', 'nothing is downloaded'],
    ['render #v1=900.AAAA', 'cut short'],
    ['check @ --format xml', 'text, json or github'],
    ['link @ --base example.org', 'starting with https://'],
    ['open @ --port 99999', 'from 0 to 65535'],
  ])('%s', async (line, message) => {
    expect(await shell(FILES).patchbay(line)).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(message),
    })
  })

  it('gives help and the version', async () => {
    const { patchbay } = shell()
    expect((await patchbay('--version')).stdout).toBe(`${manifest.version}\n`)
    expect(await patchbay('check x -h')).toMatchObject({ status: 0, stdout: expect.stringContaining('--format') })
    expect(await patchbay([])).toMatchObject({ status: 2, stderr: expect.stringContaining('Commands:') })
  })
})

it('lets no control character reach the terminal', async () => {
  const hostile = 'a\x1b[2J\x07\x9b\r\x7fb'
  const failing = templateStep('{{ fail .observed.composite.resource.spec.size }}')
  const xr = object('App', 'demo', { spec: { size: hostile } })
  const { patchbay } = shell({
    [`bad/${hostile}.yaml`]: yaml(xr, composition([failing])),
    'good/app.yaml': yaml(xr, composition([patchStep(thing('a', {}, COPY))])),
  })
  for (const command of ['render', 'terraform', 'simulate', 'check']) {
    for (const rest of ['@bad', '@good', '@bad --json', '@good --json', `@${hostile}`, `--${hostile}`]) {
      const { stdout, stderr } = await patchbay(`${command} ${rest}`)
      expect(stdout + stderr).not.toMatch(/(?!\n)\p{Cc}/u)
    }
  }
  expect((await patchbay('render @good --json')).json().composed.a.spec.size).toBe(hostile)
})

describe('secrets', () => {
  const PASSWORD = 'correct-horse'
  const DATABASE = yaml(
    {
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: { name: 'db', namespace: 'shop' },
      stringData: { password: PASSWORD },
    },
    {
      apiVersion: 'rds.aws.upbound.io/v1beta3',
      kind: 'Instance',
      metadata: { name: 'db' },
      spec: {
        forProvider: {
          region: 'eu-west-1',
          instanceClass: 'db.t3.micro',
          passwordSecretRef: { name: 'db', namespace: 'shop', key: 'password' },
        },
        writeConnectionSecretToRef: { name: 'out', namespace: 'shop' },
      },
    },
  )
  const LEAK = new RegExp(`${PASSWORD}|${btoa(PASSWORD)}`)

  it('link warns of them, and gives them stand-ins when asked', async () => {
    const { patchbay } = shell()
    const textIn = async (line: string) =>
      readLink((await patchbay(line, { stdin: DATABASE })).stdout)!.snapshot.files[0]!.text
    expect(await textIn('link - --redact')).toBe(DATABASE.replace(PASSWORD, 'redacted-1'))
    expect(await textIn('link -')).toBe(DATABASE)
    expect((await patchbay('link -', { stdin: DATABASE })).stderr).toContain('can read 1 secret value')
  })

  it.each(['terraform -', 'terraform - --json', 'simulate - --json'])('%s masks them unless asked', async (line) => {
    const { patchbay } = shell()
    const { stdout } = await patchbay(line, { stdin: DATABASE })
    expect(stdout).toContain('"password": "(sensitive value)"')
    expect(stdout).not.toMatch(LEAK)
    expect((await patchbay(`${line} --show-secrets`, { stdin: DATABASE })).stdout).toMatch(LEAK)
  })
})

describe('simulate', () => {
  it('shows the verdict and the objects', async () => {
    const { status, stdout } = await shell(FILES).patchbay('simulate @')
    expect(stdout).toMatch(/^Phase 0: .*\nsettled after \d rounds\.[^]*\n {2}App +demo +True +True/)
    expect(status).toBe(0)
  })

  it('exits with 1 for another verdict, and for a warning when strict', async () => {
    const { patchbay } = shell({
      'failing.yaml': yaml(XR, composition([templateStep('{{ fail "no" }}')])),
      'warned.yaml': yaml(XR, composition([templateStep(thingText('a', 'spec: {size: {{ .none }} }')), AUTO_READY])),
    })
    const failing = await patchbay('simulate @failing.yaml --json')
    expect([failing.status, failing.json().phases[0].verdict]).toEqual([1, 'failing'])
    expect((await patchbay('simulate @warned.yaml')).status).toBe(0)
    expect((await patchbay('simulate @warned.yaml --strict')).status).toBe(1)
  })
})

it.each(['issue-v1.md', 'export-v1.zip'])('reads %s as the link to the same workspace', async (name) => {
  const fixtures = join(import.meta.dirname, '../share/fixtures')
  const filesIn = async (path: string) =>
    readLink((await shell().patchbay(['link', path, '--no-dial'])).stdout)!.snapshot.files
  expect(await filesIn(join(fixtures, name))).toEqual(await filesIn(join(fixtures, 'link-v1.txt')))
})

it('link prints only a URL, which names no folder of this machine', async () => {
  const { patchbay } = shell(FILES)
  const env = { PATCHBAY_URL: 'https://example.org/play/' }
  expect((await patchbay('link @')).stdout).toMatch(/^http:\/\/localhost:4173\/#v1=\S+\n$/)
  expect((await patchbay('link @', { env })).stdout).toMatch(/^https:\/\/example.org\/play\/#v1=/)
  const { stdout } = await patchbay('link @xr.yaml @composition.yaml --base https://example.net#old --name Bug', {
    env,
  })
  expect(stdout).toMatch(/^https:\/\/example.net\/#v1=/)
  const files = Object.entries(FILES).map(([name, text]) => ({ name, text }))
  expect(readLink(stdout)!.snapshot).toMatchObject({ name: 'Bug', files })
})
