import { expect, test } from 'vitest'
import { listNames, nearestName, showValue, withArticle } from './wording.ts'

test.each([
  ['toFieldpath', ['fromFieldPath', 'toFieldPath'], 'toFieldPath'],
  ['regoin', ['region', 'zone'], 'region'],
  ['cidr_block', ['cidrBlock', 'cidrBlocks'], 'cidrBlock'],
  ['id', ['ip'], undefined],
  ['size', ['region'], undefined],
])('the name nearest to %s', (name, candidates, nearest) => {
  expect(nearestName(name, candidates)).toBe(nearest)
})

test('a value shows its type, and is cut short', () => {
  expect(showValue({ a: ['1', 1n, 1.5, null] })).toBe('{a: ["1", 1, 1.5, null]}')
  expect(showValue('x'.repeat(500), 6)).toBe('"xxxx…')
})

test('a long list of names ends in a count', () => {
  expect(listNames(['a', 'b', 'c'], 'or')).toBe('a, b or c')
  expect(listNames(['a', 'b', 'c', 'd'], 'and', 3)).toBe('a, b and 2 more')
})

test.each(['a Bucket', 'an Object', 'a User', 'an EIP', 'a VPC', 'an XNetwork', 'an integer'])('says %s', (words) => {
  expect(withArticle(words.split(' ')[1])).toBe(words)
})
