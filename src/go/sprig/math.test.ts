import { describe, expect, it } from 'vitest'
import { evaluated } from '../testing/render.ts'

// The expected values were recorded from Go 1.26 with sprig 3.3.0.

describe('math', () => {
  it.each([
    ['list (int "010") (int "08") (int "1.00") (int "1.5") (int 2.9) (int true) (int nil)', '[8 0 1 0 2 1 0]'],
    ['add 9223372036854775807 1', '-9223372036854775808'],
    ['list (div -7 2) (mod -7 2) (max 1 "5" 2.9) (min 1 nil)', '[-3 -1 5 0]'],
    [
      'list (addf 0.1 0.2) (subf 1 0.9) (mulf 1.1 3) (divf 2 3) (divf -2 3)',
      '[0.3 0.1 3.3 0.6666666666666667 -0.6666666666666667]',
    ],
    ['divf 1 0', 'error: decimal division by 0'],
    ['list (round 2.5 0) (round -2.4 0) (round 1.234 2 0.3) (ceil "1.1")', '[3 -3 1.24 2]'],
    [
      'list (atoi "99999999999999999999") (toDecimal "0755") (toDecimal 9) (float64 "1_0")',
      '[9223372036854775807 493 0 10]',
    ],
    ['list (seq 3) (seq 0) (seq 2 -2 -3) (untilStep 5 0 -2) (until -2)', '[1 2 3 1 0 2 0 -2 [5 3 1] [0 -1]]'],
  ])('%s', (text, expected) => {
    expect(evaluated(text)).toBe(expected)
  })
})
