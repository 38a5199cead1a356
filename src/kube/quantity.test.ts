import { expect, test } from 'vitest'
import { approximateFloat, parseQuantity } from './quantity.ts'

test.each([
  ['250m', 0.25],
  ['0.3', 0.30000000000000004],
  ['-2Ki', -2048],
  ['1.5Gi', 1610612736],
  ['1e3', 1000],
  ['1E', 1e18],
  ['0.1n', 1e-9],
  ['1e-2000000000', 1e-9],
  ['1e2000000000', Infinity],
  ['100Ei', 2 ** 63],
])('%s is %d', (text, number) => {
  expect(approximateFloat(parseQuantity(text))).toBe(number)
})

test.each([
  ['', 'quantities must match'],
  ['5 Gi', 'quantities must match'],
  ['5GB', 'quantities must match'],
  ['5K', "unable to parse quantity's suffix"],
  ['5e', "unable to parse quantity's suffix"],
])('refuses %j', (text, message) => {
  expect(() => parseQuantity(text)).toThrow(message)
})
