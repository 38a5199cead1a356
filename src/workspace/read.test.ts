import { describe, expect, it } from 'vitest'
import { composition, legacyXrd, object, observed, workspace } from '../compose/testing/pipelines.ts'
import { readYaml } from '../kube/yaml/read.ts'
import { writeYaml } from '../kube/yaml/write.ts'
import { loadWorkspace, readWorkspace } from './read.ts'
import { MAX_CHARACTERS } from './refusals.ts'

const XR = object('App', 'demo')
const SECRET = { apiVersion: 'v1', kind: 'Secret', metadata: { name: 's' } }
const APP = composition([{ step: 'a', credentials: [{ secretRef: { name: 's' } }] }])
const owned = (kind, name) => ({ ownerReferences: [{ apiVersion: 'example.org/v1', kind, name, controller: true }] })

describe('a workspace', () => {
  const yaml = `${writeYaml(XR)}---\n${writeYaml(APP)}`
  it.each([
    ['CRLF and a byte order mark', `\ufeff${yaml.replaceAll('\n', '\r\n')}`],
    ['blank documents', `---\n# nothing\n---\n${yaml}...\n---\n`],
    ['a List', writeYaml({ apiVersion: 'v1', kind: 'List', items: [XR, APP] })],
    ['a JSON array, indented with tabs', JSON.stringify([XR, APP], null, '\t')],
    ['JSON objects one after another', `${JSON.stringify(XR, null, 2)}\n${JSON.stringify(APP)}\n`],
  ])('reads %s', async (_, text) => {
    expect(await loadWorkspace([{ name: 'f', text }])).toMatchObject({
      diagnostics: [],
      documents: [
        { role: 'xr', value: XR },
        { role: 'composition', value: APP },
      ],
    })
  })

  it.each([
    [
      'xr observed credentials required context',
      [XR, observed('a'), SECRET, object('Other', 'o'), { 'example.org/key': 1n }],
    ],
    ['xrd xr', [legacyXrd(), object('Site', 'claim')]],
    ['required xr', [object('Other', 'o'), object('Site', 'claim', {}, { namespace: 'n' })]],
    ['observed xr', [object('Thing', 't', {}, owned('App', 'demo')), XR]],
    ['observed xr', [object('Thing', 't'), { ...XR, spec: { resourceRefs: [{ kind: 'Thing', name: 't' }] } }]],
    ['observed xr', [observed('nested', { kind: 'App' }), XR]],
    ['observed xr', [observed('b', { kind: 'App' }, owned('App', 'live-a')), observed('a', { kind: 'App' })]],
  ])('%# gives the roles %s', (roles, documents) => {
    const read = readWorkspace(workspace(...documents, APP), readYaml)
    expect(read.documents.map(({ role }) => role).join(' ')).toBe(`${roles} composition`)
  })

  it('lets the role of a file win', () => {
    expect(readWorkspace([{ name: 'f', text: writeYaml(APP), role: 'required' }], readYaml).documents[0].role).toBe(
      'required',
    )
  })

  it('tells files of one name apart', () => {
    const { files } = readWorkspace(
      ['a.yaml', 'a.yaml', 'a (2).yaml', 'a.yaml'].map((name) => ({ name, text: '' })),
      readYaml,
    )
    expect(files.map(({ name }) => name)).toEqual(['a.yaml', 'a (3).yaml', 'a (2).yaml', 'a (4).yaml'])
  })

  it('does not read templates as YAML', async () => {
    const text = writeYaml(composition([{ step: 'a', input: { fileSystem: { dirPath: '/etc/parts/' } } }]))
    const templates = ['a.tmpl', 'templates/b.yaml', 'x/parts/c.yaml'].map((name) => ({
      name,
      text: '{{ if .a }}\nb: 1',
    }))
    const read = await loadWorkspace([{ name: 'c.yaml', text }, ...templates])
    expect([read.files.length, read.documents.length, read.diagnostics]).toEqual([4, 1, []])
  })

  it('parses only the files that changed, and forgets the others', async () => {
    const cache = new Map()
    const [kept, edited] = [XR, APP].map((value, index) => ({ name: `${index}`, text: writeYaml(value) }))
    const before = await loadWorkspace([kept, edited, { name: 'gone', text: '' }], cache)
    const after = await loadWorkspace([{ ...kept }, { ...edited, text: `${edited.text}a: b\n` }], cache)
    expect(after.documents[0].value).toBe(before.documents[0].value)
    expect([after.documents[1].value.a, cache.size]).toEqual(['b', 2])
  })

  it('refuses more text than the limit', async () => {
    const { diagnostics } = await loadWorkspace([{ name: 'big', text: 'a'.repeat(MAX_CHARACTERS + 1) }])
    expect(diagnostics).toMatchObject([{ code: 'limit', source: { file: 'big' } }])
  })
})
