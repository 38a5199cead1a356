import { expect, test } from 'vitest'
import { levelsOf } from '../terraform/levels.ts'
import { checksFrom } from './value-checks.ts'
import { probeValues } from './values.ts'

/** By argument: its type, and what a provider says of a value. */
const ARGUMENTS = {
  action: ['string', (v) => [!/^(allow|deny)$/i.test(v) && `expected action to be one of ["allow" "deny"], got ${v}`]],
  days: [
    'number',
    (v) =>
      v === 0 || (v >= 7 && v <= 30)
        ? []
        : [`expected days to be in the range (7 - 30), got ${v}`, `expected days to be one of [0], got ${v}`],
  ],
  name: ['string', (v) => [v.length > 9 && `expected length of name to be in the range (1 - 9), got ${v}`]],
  period: ['number', (v) => [`expected period to be one of [7], got ${v}`, 'expected period to be a multiple of 31']],
}

const attributes = new Map(
  Object.entries(ARGUMENTS).map(([name, [kind]]) => [name, { name, type: { kind }, required: false, optional: true }]),
)

const subject = {
  async validate(config) {
    if ('name' in config && 'action' in config) {
      const { name: _name, ...rest } = config
      return [{ summary: 'Conflict', detail: '"name": conflicts with action' }, ...(await subject.validate(rest))]
    }
    const errors = Object.entries(config).flatMap(([name, value]) => ARGUMENTS[name][1](value))
    return errors.filter(Boolean).map((summary) => ({ summary, detail: '' }))
  },
}

const checks = checksFrom(await probeValues(subject, levelsOf(attributes, new Map())))

test('learns choices, and that their case does not matter', () => {
  expect(checks.action).toMatchObject([[{ oneOf: ['allow', 'deny'], anyCase: true }]])
})

test('keeps alternatives in one check', () => {
  expect(checks.days).toMatchObject([[{ range: [7, 30] }, { oneOf: ['0'] }]])
})

test('asks alone about an argument that conflicts', () => {
  expect(checks.name).toMatchObject([[{ length: [1, 9] }]])
})

test('learns nothing when an alternative is not understood', () => {
  expect(checks).not.toHaveProperty('period')
})
