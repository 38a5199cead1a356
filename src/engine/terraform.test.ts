import { expect, test } from 'vitest'
import { stringify } from 'yaml'
import { aws } from '../terraform/testing/kinds.ts'
import { BUNDLED_SETTINGS } from './bundled-packs.ts'
import { lateInitialize } from './late-initialize.ts'
import { plan } from './plan.ts'
import { terraform } from './terraform.ts'

const convert = async (...documents) => {
  const text = documents.map((document) => JSON.stringify(document)).join('\n---\n')
  return (await terraform([{ name: 'a.yaml', text }], BUNDLED_SETTINGS)).resources
}

test('converts composed resources, and says which have no Terraform', async () => {
  const xr = { apiVersion: 'example.org/v1', kind: 'App', metadata: { name: 'shop' } }
  const resources = [
    {
      name: 'bucket',
      base: { apiVersion: 's3.aws.upbound.io/v1beta2', kind: 'Bucket', spec: { forProvider: { region: 'r' } } },
    },
    { name: 'release', base: { apiVersion: 'helm.crossplane.io/v1beta1', kind: 'Release' } },
  ]
  const spec = { compositeTypeRef: { apiVersion: xr.apiVersion, kind: xr.kind }, resources }
  const [bucket, release] = await convert(xr, {
    apiVersion: 'apiextensions.crossplane.io/v1',
    kind: 'Composition',
    metadata: { name: 'c' },
    spec,
  })
  expect(bucket.name).toMatch(/^shop-/)
  expect(bucket.mainTf.resource.aws_s3_bucket[bucket.name].bucket).toBe(bucket.name)
  expect(release.error).toContain('not backed by Terraform')
})

test('converts a pasted resource with its Secret, which is not itself listed', async () => {
  const secret = {
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name: 's', namespace: 'team' },
    data: { k: btoa('pw') },
  }
  const resources = await convert(secret, aws('rds/Instance', { passwordSecretRef: { name: 's', key: 'k' } }))
  expect(resources).toMatchObject([{ mainTf: { resource: { aws_db_instance: { demo: { password: 'pw' } } } } }])
})

test('marks a conversion from a pasted CRD as generic', async () => {
  const object = (properties) => ({ type: 'object', properties })
  const fields = object({ zoneId: { type: 'string' } })
  const openAPIV3Schema = object({
    spec: object({ forProvider: fields, initProvider: fields }),
    status: object({ atProvider: fields }),
  })
  const group = 'dns.cloudflare.upbound.io'
  const crd = {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `records.${group}` },
    spec: {
      group,
      scope: 'Cluster',
      names: { kind: 'Record' },
      versions: [{ name: 'v1', served: true, schema: { openAPIV3Schema } }],
    },
  }
  const record = {
    apiVersion: `${group}/v1`,
    kind: 'Record',
    metadata: { name: 'www' },
    spec: { forProvider: { zoneId: 'z' } },
  }
  const { resources, findings } = await terraform(
    [{ name: 'a.yaml', text: `${stringify(crd)}---\n${stringify(record)}` }],
    BUNDLED_SETTINGS,
  )
  const [{ generic, type, mainTf }] = resources
  expect(findings).toMatchObject([{ code: 'terraform-type-guessed', message: expect.stringContaining(type) }])
  expect(generic).toBe(true)
  expect(mainTf.resource[type].www.zone_id).toBe('z')
})

test('plan reports a replacement that prevent_destroy forbids, and reads ignore_changes', async () => {
  const state = { id: 'vpc-1', cidr_block: '10.0.0.0/16', instance_tenancy: 'default', enable_dns_support: true }
  const run = (lifecycle) =>
    plan({ type: 'aws_vpc', config: { cidr_block: '10.1.0.0/16', lifecycle }, state }, BUNDLED_SETTINGS)
  expect(await run({ prevent_destroy: true })).toMatchObject({
    actions: ['delete', 'create'],
    replacePaths: ['cidr_block'],
    diagnostics: [{ summary: 'Instance cannot be destroyed' }],
  })
  expect((await run({ ignore_changes: ['cidr_block'] })).actions).toEqual(['no-op'])
  expect((await run({ ignore_changes: 'all' })).actions).toEqual(['no-op'])
})

test('bad input is reported, never thrown', async () => {
  expect((await plan({ type: 'nope', config: {}, state: null }, BUNDLED_SETTINGS)).diagnostics[0].summary).toBe(
    'Invalid resource type',
  )
  expect((await plan(null, BUNDLED_SETTINGS)).diagnostics[0].summary).toBe('Invalid input')
  expect(await lateInitialize({ kind: 'Pod' }, {}, BUNDLED_SETTINGS)).toMatchObject({
    changed: false,
    error: expect.any(String),
  })
})
