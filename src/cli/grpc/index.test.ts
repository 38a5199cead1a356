import { Server, ServerCredentials, status, type handleUnaryCall } from '@grpc/grpc-js'
import { describe, expect, it, onTestFinished } from 'vitest'
import { RUNTIME } from '../../compose/functions/runtime.ts'
import { API, AUTO_READY, composition, CUSTOM, object, patchStep, thing } from '../../compose/testing/pipelines.ts'
import { stringAt } from '../../go/path.ts'
import type { ValueMap } from '../../go/value.ts'
import { shell, yaml } from '../testing/shell.ts'
import { fromEntries, fromStruct, toStruct } from './messages.ts'
import { PATHS, REQUEST, RESPONSE, type WireRequest, type WireResponse } from './protocol.ts'
import { chooseTarget, TARGET, type Candidate } from './target.ts'

/** A function server on a free loopback port, for one test. Without an answer, it never replies. */
async function serve(answer: (request: WireRequest) => WireResponse | undefined, path = PATHS[0]!) {
  const requests: WireRequest[] = []
  const run: handleUnaryCall<WireRequest, WireResponse> = ({ request }, reply) => {
    requests.push(request)
    try {
      const response = answer(request)
      if (response !== undefined) reply(null, response)
    } catch (error) {
      reply({ code: status.INVALID_ARGUMENT, details: (error as Error).message })
    }
  }
  const server = new Server()
  server.register(path, run, RESPONSE.encode, REQUEST.decode, 'unary')
  const port = await new Promise((resolve, reject) => {
    server.bindAsync('127.0.0.1:0', ServerCredentials.createInsecure(), (error, bound) =>
      error ? reject(error) : resolve(bound),
    )
  })
  onTestFinished(() => server.forceShutdown())
  return { target: `127.0.0.1:${String(port)}`, requests, server }
}

function declared(annotations: ValueMap, name = 'function-kcl'): ValueMap {
  return {
    apiVersion: 'pkg.crossplane.io/v1',
    kind: 'Function',
    metadata: { name, annotations },
    spec: { package: `example.org/${name}:v1` },
  }
}

const development = (target: string, name?: string) => declared({ [RUNTIME]: 'Development', [TARGET]: target }, name)

const XR = object('App', 'demo', { spec: { size: 3n } })
const APP = yaml(XR, composition([patchStep(thing('a')), CUSTOM, AUTO_READY]))

const managed = (kind: string, forProvider: ValueMap) =>
  toStruct({
    apiVersion: 'ec2.aws.upbound.io/v1beta1',
    kind,
    spec: { forProvider: { region: 'eu-west-1', ...forProvider } },
  })

/** Composes a VPC, and once that has an ID a subnet, which it never calls ready. */
function network({ observed, desired, context }: WireRequest): WireResponse {
  const vpcId = stringAt(
    fromEntries(observed?.resources, (each) => fromStruct(each?.resource)).get('vpc'),
    'status',
    'atProvider',
    'id',
  )
  const resources = [
    ...(desired?.resources ?? []),
    { key: 'vpc', value: { resource: managed('VPC', { cidrBlock: '10.0.0.0/16' }) } },
  ]
  if (vpcId === undefined) return { desired: { resources }, context, results: [{ severity: 2, message: 'waiting' }] }
  const subnet = {
    key: 'subnet',
    value: { resource: managed('Subnet', { vpcId, cidrBlock: '10.0.1.0/24' }), ready: 2 },
  }
  return {
    desired: { composite: { resource: toStruct({ status: { vpcId } }) }, resources: [...resources, subnet] },
    context,
    conditions: [{ type: 'Wired', status: 2, reason: 'Done' }],
  }
}

describe('a Development function', () => {
  it.each(PATHS)('runs between the built-in ones, at %s', async (path) => {
    const { target, requests } = await serve(network, path)
    const { patchbay } = shell({ 'app.yaml': APP, 'functions.yaml': yaml(development(target)) })
    const { status: exit, json } = await patchbay('render @ --json')
    expect([exit, Object.keys(json().composed)]).toEqual([0, ['a', 'vpc']])
    expect(json().results).toContainEqual({
      severity: 'Warning',
      reason: 'ComposeResources',
      message: 'Pipeline step "custom": waiting',
    })
    expect(fromStruct(requests[0]!.observed?.composite?.resource).spec).toMatchObject({ size: 3 })
    expect((await patchbay('terraform @')).stdout).toContain('"cidr_block": "10.0.0.0/16"')
  })

  it('gets the resources and schemas that it asks for', async () => {
    const requirements = {
      resources: [{ key: 'zone', value: { apiVersion: API, kind: 'Zone', matchName: 'z' } }],
      schemas: [{ key: 'zone', value: { apiVersion: API, kind: 'Zone' } }],
    }
    const { target } = await serve(({ requiredResources, requiredSchemas }) => {
      const [zone, schema] = [requiredResources?.[0]?.value?.items?.[0]?.resource, requiredSchemas?.[0]?.value?.openApi]
      return {
        requirements,
        context: toStruct({ zone: fromStruct(zone), schema: fromStruct(schema).properties ?? null }),
      }
    })
    const link = (name: string) => ({ allOf: [{ $ref: `#/components/schemas/${name}` }] })
    const schemas = {
      Zone: {
        'x-kubernetes-group-version-kind': [{ group: 'example.org', version: 'v1', kind: 'Zone' }],
        properties: { id: link('Id'), parent: link('Zone') },
      },
      Id: { type: 'string' },
    }
    const { patchbay } = shell({
      'app.yaml': yaml(XR, composition([CUSTOM])),
      'zone.yaml': yaml(object('Zone', 'z')),
      'schemas/example.json': JSON.stringify({ components: { schemas } }),
    })
    const { json } = await patchbay(
      `render @app.yaml -e @zone.yaml -s @schemas -a ${TARGET}=${target},${RUNTIME}=Development --json`,
    )
    expect(json().context).toMatchObject({
      zone: { kind: 'Zone' },
      schema: { id: { type: 'string' }, parent: { type: 'object' } },
    })
  })

  it('takes the place of a built-in one when it has a target', async () => {
    const { target } = await serve(() => ({}))
    const { patchbay } = shell({
      'app.yaml': yaml(XR, composition([patchStep(thing('a'))]), development(target, 'function-patch-and-transform')),
    })
    expect((await patchbay('render @ --json')).json().composed).toEqual({})
    expect((await patchbay('render @ --json --no-dial')).json().composed).toHaveProperty('a')
  })

  it('fails the reconcile when it refuses, hangs or is not there', async () => {
    const refusing = await serve(() => {
      throw new Error('no')
    })
    const hanging = await serve(() => undefined)
    const errorAt = async (target: string, timeout: string) =>
      (
        await shell({ 'app.yaml': `${APP}---\n${yaml(development(target))}` }).patchbay(
          `render @ --json --timeout ${timeout}`,
        )
      ).json().error
    expect(await errorAt(refusing.target, '1m')).toMatch(/step "custom": rpc error: code = InvalidArgument desc = no$/)
    expect(await errorAt(hanging.target, '500ms')).toMatch(/rpc error: code = (DeadlineExceeded|Unavailable)/)
    hanging.server.forceShutdown()
    expect(await errorAt(hanging.target, '50ms')).toContain(`no function answers at ${hanging.target}`)
  })
})

describe('a link', () => {
  it('carries what the function answered in each round, and tells the same story without it', async () => {
    const { target, requests } = await serve(network)
    const { patchbay } = shell({ 'app.yaml': APP, 'functions.yaml': yaml(development(target)) })
    const { phases } = (await patchbay('simulate @ --json')).json()
    expect(phases[0].cloud).toHaveLength(2)
    const link = (await patchbay('link @')).stdout.trim()
    requests.length = 0
    expect((await patchbay(`simulate ${link} --json`)).json().phases).toEqual(phases)
    expect(requests).toEqual([])
  })

  it('carries a fatal result', async () => {
    const { target } = await serve(() => ({ results: [{ severity: 1, message: 'no size' }] }))
    const { patchbay } = shell({ 'app.yaml': APP, 'functions.yaml': yaml(development(target)) })
    expect((await patchbay(`render ${(await patchbay('link @')).stdout.trim()}`)).stderr).toContain(
      'returned a fatal result: no size',
    )
  })

  it('makes the command dial nothing, unless a file of the user names the function', async () => {
    const [theirs, mine] = [await serve(network), await serve(network)]
    const { patchbay } = shell({
      'app.yaml': `${APP}---\n${yaml(development(theirs.target))}`,
      'mine.yaml': yaml(development(mine.target)),
    })
    const link = (await patchbay('link @app.yaml --no-dial')).stdout.trim()
    for (const command of ['render', 'terraform', 'simulate', 'check', 'link']) {
      expect((await patchbay(`${command} ${link}`)).stderr).toContain('a link never decides what is dialled')
    }
    await patchbay(`render ${link} @mine.yaml`)
    expect([theirs.requests.length, mine.requests.length]).toEqual([0, 1])
  })
})

it('chooses a target', () => {
  const bare = declared({ [RUNTIME]: 'Development' })
  const choose = (more: Partial<Candidate>) =>
    chooseTarget({ own: undefined, shared: undefined, overrides: new Map(), isBuiltIn: false, isWary: false, ...more })
  expect(choose({ own: declared({}) })).toEqual({})
  expect(choose({ own: bare })).toEqual({ target: 'localhost:9443' })
  expect(choose({ own: bare, shared: development('theirs.example:1') })).toEqual({ target: 'localhost:9443' })
  expect(choose({ own: bare, overrides: new Map([[RUNTIME, 'Docker']]) })).toEqual({})
  expect(choose({ own: bare, isBuiltIn: true })).toHaveProperty('refusal')
  expect(choose({ own: development('127.0.0.1:1'), isWary: true })).toEqual({ target: '127.0.0.1:1' })
  for (const target of ['', 'fn.example:1', 'localhost.example:1', '127.0.0.1.example:1', 'unix:///fn.sock']) {
    expect(choose({ own: development(target), isWary: true })).toHaveProperty('refusal')
  }
})
