import { expect, test } from 'vitest'
import { MANUAL } from './manual.ts'

const { '../../trace/codes.ts': declared, ...sources } = import.meta.glob<string>(
  ['../../**/*.{ts,tsx}', '!**/*.test.ts', '!**/testing/**'],
  { query: '?raw', import: 'default', eager: true },
)

// The type checker lets no finding have a code that is not declared.
test('the manual has an entry for each declared code and for no other, and the product raises each', () => {
  const codes = declared.match(/(?<=\| ')[^']+/g)
  const product = Object.values(sources).join('\n')
  expect([...MANUAL.keys()].sort()).toEqual(codes.toSorted())
  expect(codes.filter((code) => !product.includes(`'${code}'`))).toEqual([])
})
