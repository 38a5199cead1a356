import { describe, expect, it } from 'vitest'
import { withFloats } from '../../go/numbers.ts'
import type { ValueMap } from '../../go/value.ts'
import { readYaml } from '../../kube/yaml/read.ts'
import { Recorder } from '../../trace/recorder.ts'
import type { Call, RunFunctionRequest } from '../function.ts'
import { decodeInput, flag, InputError, integer, listOf, mapOf, OBJECT_FIELDS, rawJson, struct, text } from './input.ts'

const SHAPE = struct('v1.In', {
  ...OBJECT_FIELDS,
  enabled: flag,
  count: integer(),
  limit: integer('uint64'),
  items: listOf(struct('v1.Item', { type: text('v1.ItemType') })),
  data: mapOf(rawJson()),
})

function decode(yaml: string) {
  const { value, source } = readYaml('in.yaml', yaml).documents[0]!
  const request = { input: withFloats(value as ValueMap) } as RunFunctionRequest
  return decodeInput(SHAPE, request, { step: Recorder.root(), source } as unknown as Call)
}

describe('decodeInput', () => {
  it('drops null fields, zeroes null items and reads whole numbers as integers', () => {
    expect(decode('enabled: null\ncount: 3\nitems: [null]\ndata: {a: null, b: 2}')).toEqual({
      count: 3n,
      items: [{}],
      data: { a: null, b: 2 },
    })
  })

  it.each([
    ['items: [{Type: a}]', 'Go value of type v1.Item: unknown name "Type"', 'Type: a'],
    ['items: [{type: 1}]', 'JSON number into Go value of type v1.ItemType', 'type: 1'],
    ['items: {}', 'JSON object into Go value of type []v1.Item', 'items: {}'],
    ['data: []', 'JSON array into Go value of type map[string]v1.JSON', 'data: []'],
    ['count: 1.5', 'cannot parse "1.5" as signed integer: invalid syntax', 'count: 1.5'],
    ['limit: -1', 'cannot parse "-1" as unsigned integer: invalid syntax', 'limit: -1'],
    ['count: 1e19', 'as signed integer: value out of range', 'count: 1e19'],
    ['zeta: 1\nconstructor: 1', 'unknown name "constructor"', 'constructor: 1'],
  ])('refuses %s', (yaml, ending, marked) => {
    const error = (() => {
      try {
        return decode(yaml)
      } catch (thrown) {
        return thrown
      }
    })() as InputError
    expect(error).toBeInstanceOf(InputError)
    expect(error.message.slice(-ending.length)).toBe(ending)
    expect(yaml.slice(error.range.start, error.range.end)).toBe(marked)
  })
})
