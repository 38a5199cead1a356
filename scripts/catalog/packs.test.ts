import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { nestedAttributes } from '../../src/catalog/attribute.ts'
import { Catalog } from '../../src/catalog/catalog.ts'
import { terraformId } from '../../src/catalog/external-name.ts'
import { nestedFields } from '../../src/catalog/field.ts'
import { known } from '../../src/catalog/testing/known.ts'
import { describe, readProvider } from './kinds.ts'
import { packsOf, removePacks, writePacks } from './packs.ts'
import { summarize } from './summary.ts'
import { readSchemas } from './terraform/schema.ts'
import { writeCheckout } from './testing/checkout.ts'
import { readExternalNames } from './upjet/external-names.ts'

const folder = mkdtempSync(join(tmpdir(), 'catalog-'))
afterAll(() => rmSync(folder, { recursive: true }))
writeCheckout(folder)

const provider = describe(readProvider(folder, 'v9.0.0'), readSchemas(join(folder, 'schema.json')), {
  aws_house_door: {
    name: { forceNew: true, conflictsWith: ['region'] },
    region: { forceNew: false, default: 'here' },
    'panes.width': { required: true, optional: false },
  },
})
const packs = packsOf(provider)
const catalog = new Catalog(async (name) => JSON.parse(JSON.stringify(packs.get(name))))
const door = (apiVersion = 'house.aws.upbound.io/v1beta2') => known(catalog, apiVersion, 'Door')

test('every version comes out of its pack as it was read', async () => {
  const [kind] = provider.kinds
  expect(kind.versions).toHaveLength(3)
  for (const { group, version, forProvider, initProvider, atProvider } of kind.versions) {
    const facts = await door(`house.aws.${group.scope === 'namespaced' ? 'm.' : ''}upbound.io/${version}`)
    expect([facts.forProvider, facts.initProvider, facts.atProvider]).toEqual([forProvider, initProvider, atProvider])
    expect(facts.schema.attributes).toEqual(kind.attributes)
  }
})

test('reads what the controller and the configuration say of a kind', async () => {
  const facts = await door()
  expect(facts).toMatchObject({
    provider: { name: 'aws', source: 'hashicorp/aws', version: '1.2.3', release: 'provider-upjet-aws v9.0.0' },
    schema: { type: 'aws_house_door', version: 2 },
    requiredParameters: ['label1'],
    sensitivePaths: { key_2fa: 'key2FaSecretRef' },
    lateInit: { skip: ['HingeURL.Turns'], skipIfInitialized: ['Label1'] },
    nameInitializer: true,
    defaultTags: true,
    client: 'sdk',
    timeouts: { create: 1800 },
    hooks: ['customDiff'],
  })
  const setup = { configuration: { region: 'r' }, client_metadata: { partition: 'p', account_id: '1' } }
  expect(terraformId(facts.externalName, 'front', {}, setup)).toBe('arn:p:house:r:1:door/front')
})

test('reads names and tags, which differ between forProvider and initProvider', async () => {
  const { forProvider, initProvider } = await door()
  expect(forProvider.get('label1')).toMatchObject({ tfName: 'label_1', nullWhenUnset: false })
  expect(initProvider.get('label1')).toMatchObject({ tfName: 'label_1', nullWhenUnset: true })
  expect(forProvider.get('key2FaSecretRef')).toMatchObject({ tfName: 'key_2fa', type: { kind: 'secret', form: 'key' } })
  expect(forProvider.get('region')).toMatchObject({ required: true, omitEmpty: false })
  expect(forProvider.get('hingeUrl')).toMatchObject({ goName: 'HingeURL', embedded: true })

  const hinge = nestedFields(forProvider.get('hingeUrl').type)
  expect([...hinge.keys()]).toEqual(['pinIds', 'turns'])
  expect(hinge.get('turns')).toMatchObject({ required: false, omitEmpty: false })
  expect(hinge.get('pinIds').reference).toEqual({
    refName: 'pinRefs',
    selectorName: 'pinSelector',
    apiVersion: 'metal.aws.upbound.io/v1beta1',
    kind: 'PinSet',
    extractor: { kind: 'observation', path: 'arn' },
  })
})

test('an older version holds lists, and leads to the watched one', async () => {
  const facts = await door('house.aws.upbound.io/v1beta1')
  expect(facts.forProvider.get('hingeUrl')).toMatchObject({ embedded: false, type: { kind: 'list' } })
  expect(facts.deprecation).toBe('Use v1beta2.')
  expect(facts.reconciledAs.apiVersion).toBe('house.aws.upbound.io/v1beta2')
})

test('joins the schema, the probes and the CRD, and leaves the rest unknown', async () => {
  const { attributes } = (await door()).schema
  expect(attributes.has('timeouts')).toBe(false)
  expect(attributes.get('name')).toMatchObject({ forceNew: true, conflictsWith: ['region'], default: null })
  expect(attributes.get('region')).toMatchObject({ forceNew: false, default: 'here', conflictsWith: undefined })
  expect(attributes.get('hinge_url')).toMatchObject({ block: true, maxItems: 1, computed: undefined })
  expect(attributes.get('newer')).toMatchObject({ type: { kind: 'bool' }, optional: undefined, forceNew: undefined })
  expect(attributes.get('panes')).toMatchObject({ block: false, type: { kind: 'set' } })
  expect(nestedAttributes(attributes.get('panes').type).get('width').required).toBe(true)
  expect(summarize(provider, packs)).toContain('Of 11 arguments, forceNew is known for 2 (18.2%)')
})

test('a hand-written kind is not backed by Terraform', async () => {
  expect(await catalog.lookup('house.aws.upbound.io/v1beta1', 'Doorbell')).toEqual({ status: 'not-terraform' })
})

test('an external-name function that the generator has not met is unknown', () => {
  expect(readExternalNames(folder).get('aws_house_roof')).toEqual({ strategy: 'unknown' })
})

test('writing replaces the packs of one family only', () => {
  const out = mkdtempSync(join(folder, 'out-'))
  for (const name of ['aws-gone.json', 'gcp-kept.json']) writeFileSync(join(out, name), '{}')
  removePacks(out, 'aws')
  writePacks(out, packs)
  expect(readdirSync(out).sort()).toEqual(['aws-house.json', 'aws.json', 'aws.kinds.json', 'gcp-kept.json'])
})
