import { expect, it } from 'vitest'
import { fromResponse, fromStruct, toRequest, toStruct } from './messages.ts'
import { REQUEST, RESPONSE } from './protocol.ts'

// Both were encoded by protobuf.js from Crossplane 2.3.4's own definition of the protocol.
const RECORDED_REQUEST =
  'CgcKAXQSAgEFEmEKXwpVCgcKAW4SAggACg4KAXoSCREAAAAAAAAAAAoOCgFmEgkRAAAAAAAA+D8KBwoBcxICGgAKBwoBYhICIAAKDwoBbBIKMggKAiABCgIyAAoHCgFtEgIqABIGCgFrEgF2GgsSCQoBYRIECgAYAiIQCg4KAWkSCREAAAAAAADwPyoQCg4KAWMSCREAAAAAAAAAQDIZCgFlEhQKEgoQCg4KAXgSCREAAAAAAAAIQDoPCgFjEgoKCAoGCgFrEgF3QgUKAXISAEoXCgFzEhIKEAoOCgF0EgkRAAAAAAAAEEA='
const RECORDED_RESPONSE =
  'CgcKAXQSAgg8Em4KWQpVCgcKAW4SAggACg4KAXoSCREAAAAAAAAAAAoOCgFmEgkRAAAAAAAA+D8KBwoBcxICGgAKBwoBYhICIAAKDwoBbBIKMggKAiABCgIyAAoHCgFtEgIqABgBEhEKAWESDAoAEgYKAWsSAXYYAhoFCAESAWYaCggDEgFuGgFSIAIiEAoOCgFjEgkRAAAAAAAAAEAqOwoPCgFlEgoKAnYxEgFBGgFhEhoKAXISFQoCdjESAUIiCAoGCgFsEgExKgJucxoMCgFzEgcKAnYxEgFDMg0KAVQQAxoBUiIBbSgB'

const EVERY_TYPE = { n: null, z: 0, f: 1.5, s: '', b: false, l: [true, []], m: {} }

it('encodes a request as Crossplane does', () => {
  const request = toRequest({
    observed: { composite: { resource: EVERY_TYPE, connectionDetails: { k: btoa('v') } }, resources: new Map() },
    desired: { resources: new Map([['a', { resource: {}, ready: false }]]) },
    input: { i: 1 },
    context: { c: 2 },
    extraResources: new Map([['e', [{ x: 3 }]]]),
    credentials: new Map([['c', { k: btoa('w') }]]),
    requiredResources: new Map([['r', []]]),
  })
  const meta = { tag: 't', capabilities: [1, 5] }
  const requiredSchemas = [{ key: 's', value: { openApi: toStruct({ t: 4 }) } }]
  expect(REQUEST.encode({ ...request, meta, requiredSchemas }).toString('base64')).toBe(RECORDED_REQUEST)
})

it('decodes a response', () => {
  const wire = RESPONSE.decode(Buffer.from(RECORDED_RESPONSE, 'base64'))
  expect(wire.requirements?.schemas).toEqual([{ key: 's', value: { apiVersion: 'v1', kind: 'C' } }])
  expect(fromResponse(wire)).toEqual({
    desired: {
      composite: { resource: EVERY_TYPE, ready: true },
      resources: new Map([['a', { resource: {}, connectionDetails: { k: btoa('v') }, ready: false }]]),
    },
    results: [
      { severity: 'Fatal', message: 'f' },
      { severity: 'Normal', message: 'n', reason: 'R', target: 'CompositeAndClaim' },
    ],
    context: { c: 2 },
    requirements: {
      extraResources: new Map([['e', { apiVersion: 'v1', kind: 'A', matchName: 'a' }]]),
      resources: new Map([['r', { apiVersion: 'v1', kind: 'B', matchLabels: { l: '1' }, namespace: 'ns' }]]),
    },
    conditions: [{ type: 'T', status: 'False', reason: 'R', message: 'm', target: 'Composite' }],
  })
})

it('carries any key, and any depth that YAML may have', () => {
  const context = JSON.parse(`{"__proto__": {"": 1}, "deep": ${'{"a":'.repeat(199)}0${'}'.repeat(199)}}`)
  const sent = REQUEST.decode(REQUEST.encode({ context: toStruct(context) }))
  expect(JSON.stringify(fromStruct(sent.context))).toBe(JSON.stringify(context))
})
