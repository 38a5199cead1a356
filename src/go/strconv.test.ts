import fc from 'fast-check'
import { expect, it } from 'vitest'
import { decodeBase64Bytes, encodeBase64 } from './base64.ts'
import { byteLength, fromBytes, toBytes } from './bytes.ts'
import { formatDuration, parseDuration } from './duration.ts'
import { marshal, unmarshal, unmarshalKube } from './json.ts'
import { atoi, formatFloat, parseBool, parseFloat, parseInt, quote, unquote } from './strconv.ts'

const SEEDED = { seed: 1, numRuns: 200 }

it('parses numbers with the errors of Go', () => {
  expect([parseInt('-0x1_f', 0), parseInt('010'), parseInt('010', 0), parseFloat('0x1.8p1')]).toEqual([
    -31n,
    10n,
    8n,
    3,
  ])
  expect(() => parseInt('128', 10, 8)).toThrow('strconv.ParseInt: parsing "128": value out of range')
  expect(() => atoi('1_0')).toThrow('strconv.Atoi: parsing "1_0": invalid syntax')
  expect(() => parseFloat('1e999')).toThrow('strconv.ParseFloat: parsing "1e999": value out of range')
  expect(() => parseBool('yes')).toThrow('strconv.ParseBool: parsing "yes": invalid syntax')
})

it('reads back every float, in each format', () => {
  const formats = fc.constantFrom('e', 'f', 'g', 'x')
  fc.assert(
    fc.property(fc.double(), formats, (value, format) => {
      expect(parseFloat(formatFloat(value, format))).toBe(value)
    }),
    SEEDED,
  )
})

it('keeps any bytes through a string, quoting and base64', () => {
  const check = (bytes) => {
    const text = fromBytes(bytes)
    expect([toBytes(text), byteLength(text)]).toEqual([bytes, bytes.length])
    expect(unquote(quote(text))).toBe(text)
    expect(decodeBase64Bytes(encodeBase64(text))).toEqual(bytes)
  }
  fc.assert(fc.property(fc.uint8Array(), check), SEEDED)
})

it('reads back every duration', () => {
  const durations = fc.bigInt({ min: -(2n ** 63n), max: 2n ** 63n - 1n })
  fc.assert(
    fc.property(durations, (nanos) => {
      expect(parseDuration(formatDuration(nanos))).toBe(nanos)
    }),
    SEEDED,
  )
})

it('reads back the JSON that it writes', () => {
  fc.assert(
    fc.property(fc.jsonValue(), (value) => {
      expect(unmarshal(marshal(value))).toEqual(value)
    }),
    SEEDED,
  )
})

it('decodes integers as Kubernetes does, and checks the target', () => {
  expect(unmarshalKube('[1, 1.0, 9223372036854775808]')).toEqual([1n, 1, 2 ** 63])
  expect(() => unmarshal('[]', 'map')).toThrow(
    'json: cannot unmarshal array into Go value of type map[string]interface {}',
  )
  expect(() => unmarshal('['.repeat(100_000))).toThrow('limit of 500 levels')
})
