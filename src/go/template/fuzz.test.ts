import fc from 'fast-check'
import { expect, it } from 'vitest'
import { sprintf } from '../fmt/index.ts'
import { sprig } from '../sprig/index.ts'
import { DATA, rendered } from '../testing/render.ts'

// `rendered` turns Go's errors into text, and throws anything else.

const SEEDED = { seed: 1, numRuns: 1000 }

function soup(pieces: string[], separator = '') {
  return fc.array(fc.constantFrom(...pieces), { maxLength: 8 }).map((parts) => parts.join(separator))
}

it('gives text or an error for any template', () => {
  const words = 'if else end range with define template break . .m .b $ $x := = , | ( ) " "a" ` \' 1 0x - /* */ len é'
  const action = soup([...words.split(' '), ' ', ' ', ' ', '\n', '{{', '}}']).map((inside) => `{{${inside}}}`)
  fc.assert(
    fc.property(fc.array(action), (actions) => {
      expect(rendered(actions.join(''))).toBeTypeOf('string')
    }),
    SEEDED,
  )
})

it('gives text or an error for any call', () => {
  const values = [
    '.s',
    '.n',
    '.f',
    '.z',
    '.l',
    '.m',
    '.no',
    'nil',
    '0',
    '-1',
    '2',
    '""',
    '"é,("',
    '9223372036854775807',
    'now',
  ]
  const names = fc.constantFrom(...Object.keys(sprig).filter((name) => name !== 'derivePassword'))
  const args = fc.array(fc.constantFrom(...values), { maxLength: 3 })
  fc.assert(
    fc.property(names, args, (name, all) => {
      expect(rendered(`{{ ${name} ${all.join(' ')} }}`)).toBeTypeOf('string')
    }),
    SEEDED,
  )
})

it('formats anything, and keeps the text before the first verb', () => {
  const format = soup(Array.from('%%%+-# 0.*[]129vdsqxfgcUTé'))
  const args = fc.array(fc.constantFrom(...Object.values(DATA)), { maxLength: 3 })
  fc.assert(
    fc.property(format, args, (text, values) => {
      expect(sprintf(`a${text}`, values)).toMatch(/^a/)
    }),
    SEEDED,
  )
})
