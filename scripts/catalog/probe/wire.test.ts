import { expect, test } from 'vitest'
import { decode, encode, UNKNOWN } from './msgpack.ts'
import { encodeMessage, Message } from './protobuf.ts'

test('a value survives the wire', () => {
  const value = { list: [1, -2, true, null], text: 'é'.repeat(200), nested: [{ later: UNKNOWN }] }
  expect(decode(encode(value))).toEqual(value)
})

test.each([
  ['82a16107a16292c2ff', { a: 7, b: [false, -1] }],
  ['cd012c', 300],
  ['cf0000000100000000', 2 ** 32],
  ['d1ff38', -200],
  ['cb3ff8000000000000', 1.5],
  ['d9026869', 'hi'],
  ['dc0001c0', [null]],
  ['92c7030c8101c201', [UNKNOWN, 1]],
])('reads the MessagePack %s', (hex, value) => {
  expect(decode(Buffer.from(hex, 'hex'))).toEqual(value)
})

test('writes and reads protocol buffers', () => {
  expect(encodeMessage({ 2: 'testing' }).toString('hex')).toBe('120774657374696e67')
  const long = 'x'.repeat(300)
  const inner = encodeMessage({ 3: encodeMessage({ 1: long }) })
  const message = new Message(Buffer.concat([Buffer.from('089601', 'hex'), inner, inner]))
  expect(message.number(1)).toBe(150)
  expect(message.messages(3).map((each) => each.text(1))).toEqual([long, long])
})
