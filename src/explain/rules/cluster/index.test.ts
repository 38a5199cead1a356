import { expect, test } from 'vitest'
import {
  app,
  back,
  composition,
  disk,
  from,
  nativeComposition,
  object,
  play,
  scenario,
  string,
  xrd,
} from '../../../simulate/testing/workspace.ts'

const sized = composition(disk('a', [from('spec.size', 'spec.forProvider.size')]))

test.each([
  [object({ size: string }), { szie: 'big' }, 'szie: big'],
  [object({ size: string }), { size: 1.5 }, 'size: 1.5'],
  [object({ size: { type: 'integer' } }), { size: '3' }, 'size: "3"'],
  [object({ size: { ...string, enum: ['small'] } }), { size: 'Small' }, 'size: Small'],
])('a refused XR is shown at its field, and the fix mends it: %#', async (schema, spec, line) => {
  const run = await play(xrd(schema), app(spec), sized)
  expect(run.finding('object-refused')).toMatchObject({ severity: 'error', line })
  expect(run.phases[0].rejected).toHaveLength(1)
  expect((await run.afterFix('object-refused')).alarms).toEqual([])
})

test('the run can go on as if a refused XR were accepted', async () => {
  const run = await play(
    xrd(object({ size: string, zone: string }, { required: ['zone'] })),
    app({ size: 'big' }),
    sized,
  )
  expect(run.finding('object-refused').line).toBe('spec:')
  const lenient = await run.afterFix('write-not-stored')
  expect(lenient.phases).toMatchObject([{ verdict: 'settled', rejected: [] }])
  expect(lenient.all('Disk')[0].spec.forProvider.size).toBe('big')
  expect(lenient.finding('object-refused').severity).toBe('warning')
})

test('a version that the XRD does not serve is refused', async () => {
  const run = await play(xrd(object({})), { ...app({}), apiVersion: 'example.org/v2' }, sized)
  expect(run.finding('object-refused').message).toContain('no matches for kind "App" in version "example.org/v2"')
})

test.each([
  ['status-frozen', composition],
  ['status-pruned', nativeComposition],
])('%s points at the patch, and its fix declares the field', async (code, compose) => {
  const run = await play(xrd(object({})), app({}), compose(disk('a', [back('status.atProvider.id', 'status.diskId')])))
  expect(run.finding(code).line).toBe('- type: ToCompositeFieldPath')
  expect(run.all('App')[0].status?.diskId).toBeUndefined()
  const mended = await run.afterFix(code)
  expect([mended.alarms, mended.all('App')[0].status.diskId]).toEqual([[], expect.any(String)])
})

test('a field that a patch event adds and the XRD lacks is pruned', async () => {
  const events = [{ patch: { target: { kind: 'App', name: 'shop' }, merge: { spec: { sise: 'big' } } } }]
  const run = await play(xrd(object({ size: string })), app({}), sized, scenario({ events }))
  expect(run.finding('field-pruned')).toMatchObject({
    line: 'sise: big',
    message: expect.stringContaining('Write size.'),
  })
})

test('a status field that no model fills is a note, and its fix supplies a value', async () => {
  const run = await play(app({}), composition(disk('a', [back('status.atProvider.hosts[0].name', 'status.host')])))
  expect([run.alarms, run.finding('status-not-modelled').line]).toEqual([[], '- type: ToCompositeFieldPath'])
  const mended = await run.afterFix('status-not-modelled')
  expect([mended.all('App')[0].status.host, mended.finding('status-not-modelled')]).toEqual(['example', undefined])
})

test.each([
  ['status.atProvider.vpcId', 'Write id.'],
  ['status.id', 'Write status.atProvider.id.'],
])('%s, which the kind does not have, is a warning', async (path, advice) => {
  const base = {
    apiVersion: 'ec2.aws.m.upbound.io/v1beta1',
    kind: 'VPC',
    spec: { forProvider: { region: 'eu-west-1', cidrBlock: '10.0.0.0/16' } },
  }
  const run = await play(app({}), composition({ name: 'vpc', base, patches: [back(path, 'status.id')] }))
  expect(run.finding('status-field-unknown').message).toContain(advice)
})

test('a kind with no controller can be made ready by an event', async () => {
  const run = await play(
    app({}),
    composition({ name: 'a', base: { apiVersion: 'cert.example.org/v1', kind: 'Certificate' } }),
  )
  expect(run.finding('no-controller').line).toBe('kind: Certificate')
  expect((await run.afterFix('no-controller')).all('App')[0].status.conditions).toContainEqual(
    expect.objectContaining({ type: 'Ready', status: 'True' }),
  )
})

test('a list that the Composition and the provider both write is noted', async () => {
  const aws = (kind, forProvider) => ({
    name: kind,
    base: {
      apiVersion: 'ec2.aws.m.upbound.io/v1beta1',
      kind,
      spec: { forProvider: { region: 'eu-west-1', ...forProvider } },
    },
  })
  const networkInterface = [{ deviceIndex: 0n, networkInterfaceIdSelector: { matchControllerRef: true } }]
  const run = await play(
    app({}),
    composition(
      aws('NetworkInterface', { subnetId: 'subnet-1' }),
      aws('Instance', { ami: 'ami-1', instanceType: 't3.micro', networkInterface }),
    ),
  )
  expect(run.finding('field-fought-over').message).toContain('spec.forProvider.networkInterface[0]')
})
