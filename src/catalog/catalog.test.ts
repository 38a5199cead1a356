import { readdirSync, readFileSync } from 'node:fs'
import { gzipSync } from 'node:zlib'
import { expect, test, vi } from 'vitest'
import { loadBundledPack } from '../engine/bundled-packs.ts'
import { nestedAttributes } from './attribute.ts'
import { Catalog } from './catalog.ts'
import { nestedFields } from './field.ts'
import { known } from './testing/known.ts'

const EC2 = 'ec2.aws.m.upbound.io/v1beta1'
const catalog = new Catalog(loadBundledPack)

test.each([
  [EC2, 'VPC', 'known'],
  ['azure.upbound.io/v1beta1', 'ResourceGroup', 'known'],
  ['ec2.aws.upbound.io/v9', 'VPC', 'unknown-version'],
  ['ec2.aws.upbound.io/constructor', 'VPC', 'unknown-version'],
  [EC2, 'Vpc', 'unknown-kind'],
  [EC2, '__proto__', 'unknown-kind'],
  ['nosuch.gcp.upbound.io/v1beta1', 'Thing', 'unknown-kind'],
  ['aws.upbound.io/v1beta1', 'ProviderConfig', 'not-terraform'],
  ['eks.aws.upbound.io/v1beta1', 'ClusterAuth', 'not-terraform'],
  ['ec2.aws.crossplane.io/v1beta1', 'VPC', 'not-terraform'],
  ['v1', 'ConfigMap', 'not-terraform'],
])('%s %s is %s', async (apiVersion, kind, status) => {
  expect((await catalog.lookup(apiVersion, kind)).status).toBe(status)
})

test('loads only the groups that are used, once for all runs', async () => {
  const load = vi.fn<typeof loadBundledPack>(loadBundledPack)
  const first = await known(new Catalog(load), EC2, 'VPC')
  const next = new Catalog(load)
  expect(next.loaded(EC2, 'VPC')).toBeUndefined()
  expect(await known(next, EC2, 'VPC')).toBe(first)
  expect(next.loaded(EC2, 'VPC').facts).toBe(first)
  await next.lookup('example.org/v1', 'Network')
  expect(load.mock.calls).toEqual([['aws'], ['aws-ec2']])
})

test('a failed load is reported, and tried again', async () => {
  const flaky = new Catalog(vi.fn<typeof loadBundledPack>(loadBundledPack).mockRejectedValueOnce(new Error('offline')))
  expect(await flaky.lookup(EC2, 'VPC')).toEqual({ status: 'unavailable', reason: 'offline' })
  expect((await flaky.lookup(EC2, 'VPC')).status).toBe('known')
})

test('finds a kind by its Terraform type', async () => {
  expect(await catalog.lookupType('aws_subnet')).toMatchObject({ apiVersion: EC2, kind: 'Subnet' })
  expect(await catalog.lookupType('aws_nothing')).toBeUndefined()
  expect(await catalog.lookupType('random_id')).toBeUndefined()
})

test('a jet group has list-style blocks, and refers to other jet kinds', async () => {
  const jet = 'ec2.aws.jet.crossplane.io/v1alpha2'
  const { facts, aliasOf } = await catalog.lookup(jet, 'Instance')
  expect(aliasOf).toBe('ec2.aws.upbound.io')
  expect(facts.forProvider.get('rootBlockDevice').type.kind).toBe('list')
  expect(facts.forProvider.get('subnetId').reference).toMatchObject({ apiVersion: jet, kind: 'Subnet' })
})

test('a jet group runs under its preset', async () => {
  const facts = await known(catalog, 'ec2.aws.jet.crossplane.io/v1alpha2', 'SecurityGroup')
  expect(facts.forProvider.has('namePrefix')).toBe(true)
})

test('an overlay changes one run, and not the next', async () => {
  const overlay = {
    type: 'aws_security_group',
    addToSpec: ['ingress', 'name_prefix'],
    attributes: { 'ingress.protocol': { forceNew: true } },
    facts: { client: 'cli' },
  }
  const facts = await known(new Catalog(loadBundledPack, { overlays: [overlay] }), EC2, 'SecurityGroup')
  expect(facts.client).toBe('cli')
  expect(facts.forProvider.get('namePrefix')).toMatchObject({ tfName: 'name_prefix', nullWhenUnset: false })
  expect(nestedFields(facts.forProvider.get('ingress').type).get('fromPort').nullWhenUnset).toBe(true)
  expect(nestedAttributes(facts.schema.attributes.get('ingress').type).get('protocol').forceNew).toBe(true)
  expect((await known(catalog, EC2, 'SecurityGroup')).forProvider.has('ingress')).toBe(false)
})

test('holds what the probes of each provider learned', async () => {
  const attribute = async (type, name) => (await catalog.lookupType(type)).schema.attributes.get(name)
  expect(await attribute('aws_security_group', 'name')).toMatchObject({
    forceNew: true,
    conflictsWith: ['name_prefix'],
  })
  expect(await attribute('aws_vpc', 'enable_dns_support')).toMatchObject({ forceNew: false, default: true })
  expect(await attribute('google_storage_bucket', 'location')).toMatchObject({ forceNew: true, required: true })
  expect(await attribute('azurerm_resource_group', 'tags')).toMatchObject({ forceNew: false, default: null })
})

test('every listed version unpacks, with an attribute for each field and a target for each reference', async () => {
  const listings = await catalog.listKinds()
  const served = new Set(listings.map(({ group, kind }) => `${group} ${kind}`))
  const faults = []
  function check(fields, attributes, at) {
    for (const { name, tfName, type, reference } of fields.values()) {
      if (reference && !served.has(`${reference.apiVersion.split('/')[0]} ${reference.kind}`))
        faults.push(`${at}.${name}Ref`)
      if (tfName === undefined) continue
      if (!attributes?.has(tfName)) faults.push(`${at}.${name}`)
      else if (nestedFields(type))
        check(nestedFields(type), nestedAttributes(attributes.get(tfName).type), `${at}.${name}`)
    }
  }
  for (const { group, kind, versions } of listings) {
    const [watched] = await Promise.all(versions.map((version) => known(catalog, `${group}/${version}`, kind)))
    check(watched.forProvider, watched.schema.attributes, `${group} ${kind}`)
  }
  expect(listings.length).toBeGreaterThan(4000)
  expect(faults).toEqual([])
})

test('the packs keep within their sizes', () => {
  const size = (name) => gzipSync(readFileSync(`public/catalog/${name}`)).length
  expect(readdirSync('public/catalog').reduce((sum, name) => sum + size(name), 0)).toBeLessThan(1_500_000)
  expect(size('aws.json') + size('aws-ec2.json')).toBeLessThan(24_000)
})
