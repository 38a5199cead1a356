import { describe, expect, it } from 'vitest'
import { BUNDLED_SETTINGS } from '../../engine/bundled-packs.ts'
import { runSimulation } from '../../engine/simulate.ts'
import { FIRST_EXAMPLE } from '../../lessons/first-example.ts'
import { filesOf, templated } from '../testing/samples.ts'
import { compareRuns } from './compare.ts'
import { redact } from './index.ts'
import { findSecrets } from './secrets.ts'

const redacted = (texts, words = [], kept = []) =>
  redact({ name: 'n', files: filesOf(...texts), view: {} }, { words, kept }).snapshot.files.map(({ text }) => text)
const secretsIn = (text) => findSecrets(filesOf(text)).map(({ value }) => value)

const SECRET = 'apiVersion: v1\nkind: Secret\nmetadata: {name: s}\n'
// In parts, so that no scanner takes this file for a leak.
const KEY_ID = ['AKIA', 'A'.repeat(16)].join('')
const pem = (edge) => `-----${edge} RSA PRIVATE${' '}KEY-----`

describe('findSecrets', () => {
  it.each([
    ['base64 data', `${SECRET}data:\n  a: aHVudGVyMg== # note\n`, ['hunter2']],
    ['data before the kind', 'stringData:\n  a: "x y"\n  b: two words\nkind: Secret\n', ['x y', 'two words']],
    ['CRLF and a BOM', '\ufeffkind: Secret\r\nstringData:\r\n  a: b\r\n', ['b']],
    [
      'a block',
      `${SECRET}stringData:\n  a: |\n    one\n    # two\n    three\n  b: c\n`,
      ['one\n    # two\n    three', 'c'],
    ],
    [
      'a block that starts with a comment or a dash',
      `${SECRET}stringData:\n  a: |\n    # one\n    - two\n`,
      ['# one\n    - two'],
    ],
    ['non-breaking spaces', `${SECRET}stringData:\n\u00a0 a:\u00a0b\u00a0c\n`, ['b\u00a0c']],
    ['flow style', `${SECRET}stringData: {a: b, "c": 'd, e'}\n`, ['b', 'd, e']],
    ['JSON', '{"kind":"Secret","data":{"a":"Yg==",\n"c":"ZA=="}}', ['b', 'd']],
    ['a List', 'items:\n- kind: Secret\n  stringData:\n    a: b\n- kind: ConfigMap\n  data:\n    c: d\n', ['b']],
    ['the next document', `${SECRET}---\nkind: ConfigMap\ndata:\n  c: d\n`, []],
    ['a template', templated(`${SECRET}stringData:\n  {{- if .a }}\n  a: b\n  {{- end }}\n  c: {{ .d }}\n`), ['b']],
    ['a named field', 'masterPassword: hunter2\nclient_secret = "a b c"\n', ['hunter2', 'a b c']],
    ['a variable', '- name: DB_PASSWORD\n  value: hunter2\n', ['hunter2']],
    ['a URL', 'url: postgres://app:hunter2@db/x', ['hunter2']],
    ['a key’s shape', `id: ${KEY_ID}`, [KEY_ID]],
    ['a private key', `k: |\n  ${pem('BEGIN')}\n  AAAA\n  BB==\n  ${pem('END')}\n`, ['AAAA\n  BB==']],
    [
      'references',
      'passwordSecretRef:\n  key: password\npassword: {{ .p }}\ntoken: $TOKEN\nautoGeneratePassword: true',
      [],
    ],
    ['a schema', 'password:\n  type: string\nfromConnectionSecretKey: attribute.password\n', []],
  ])('reads %s', (_case, text, values) => {
    expect(secretsIn(text)).toEqual(values)
  })
})

describe('redact', () => {
  it('replaces a secret by one stand-in, plain and in base64, after which none is found', () => {
    const after = redacted([
      `${SECRET}data:\n  a: aHVudGVyMg==\n  b: NTQzMg==\n`,
      'x: is hunter2\ny: aHVudGVyMg==\nport: 5432',
    ])
    expect(after).toEqual([
      `${SECRET}data:\n  a: ${btoa('redacted-1')}\n  b: ${btoa('redacted-2')}\n`,
      `x: is redacted-1\ny: ${btoa('redacted-1')}\nport: 5432`,
    ])
    expect(after.flatMap(secretsIn)).toEqual([])
  })

  it('leaves a field that is called as a secret reads', () => {
    expect(redacted(['password: password\nfrom: spec.password'])).toEqual(['password: redacted-1\nfrom: spec.password'])
  })

  it('gives no stand-in that the text has already', () => {
    expect(redacted(['token: redacted-1\npassword: hunter2'])).toEqual(['token: redacted-1\npassword: redacted-2'])
  })

  it.each([
    ['arn:aws:iam::210987654321:role/a, "210987654321"', 'arn:aws:iam::190000000001:role/a, "190000000001"'],
    ['tenantId: 1b2c3d4e-1111-2222-3333-444455556666', 'tenantId: 00000000-0000-4000-8000-000000000001'],
    [
      'project: shop-prod\nsa: a@shop-prod.iam.gserviceaccount.com',
      'project: project-1\nsa: a@project-1.iam.gserviceaccount.com',
    ],
    ['url: https://git.acme.xyz/a\nhost: git.acme.xyz', 'url: https://host1.example.com/a\nhost: host1.example.com'],
    ['name: xs.api.acme.com\ngroup: api.acme.com', 'name: xs.host1.example.com\ngroup: host1.example.com'],
    ['a: "*.acme.com"\nb: db.x1.eu-west-1.rds.amazonaws.com', 'a: "*.host1.example.com"\nb: host2.example.com'],
    ['a: 81.2.69.1/32\nb: 10.0.0.0/24', 'a: 198.18.1.0/32\nb: 10.0.0.0/24'],
  ])('replaces %s', (text, expected) => {
    expect(redacted([text])).toEqual([expected])
  })

  it('leaves what means something to Crossplane, a cloud or a template', () => {
    const text = `apiVersion: s3.aws.upbound.io/v1beta1
uid: 1b2c3d4e-1111-2222-3333-444455556666
a: [crossplane.io/external-name, ec2.amazonaws.com, spec.parameters.net, 0.0.0.0/0, "{{ $xr.spec.dev }}", "{{ .a.b.io }}"]`
    expect(redacted([text])).toEqual([text])
  })

  it('replaces words in each case, in names too, and leaves what is turned down', () => {
    const files = [{ name: 'acme.yaml', text: 'kind: XAcmeDB\nplural: xacmedbs\nACME: a.b+c\nhost: a.shop.net' }]
    const view = { file: 'acme.yaml', resource: 'XAcmeDB', pane: 'terraform' }
    const { snapshot, replacements } = redact(
      { name: 'Acme', files, view },
      { words: ['acme', 'b+c'], kept: ['a.shop.net'] },
    )
    expect(snapshot).toEqual({
      name: 'Word1',
      files: [{ name: 'word1.yaml', text: 'kind: XWord1DB\nplural: xword1dbs\nWORD1: a.word2\nhost: a.shop.net' }],
      view: { file: 'word1.yaml', pane: 'terraform' },
    })
    expect(replacements.map(({ count }) => count)).toEqual([0, 5, 1])
  })
})

it('says whether the redacted workspace still reproduces', async () => {
  const run = ({ files }) => runSimulation(files, BUNDLED_SETTINGS)
  const without = async (word) =>
    compareRuns(await run(FIRST_EXAMPLE), await run(redact(FIRST_EXAMPLE, { words: [word], kept: [] }).snapshot))
  expect(await without('network')).toEqual({ isSame: true, message: expect.stringContaining('still reproduces') })
  expect((await without('region')).message).toBe('It still reproduces, but not alone. New: missing-field.')
  expect((await without('fromFieldPath')).message).toMatch(/no longer reproduces.* is now “failing”. New: /)
})
