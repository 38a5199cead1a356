import { describe, expect, it } from 'vitest'
import { evaluated } from '../testing/render.ts'

// The expected values were recorded from Go 1.26 with sprig 3.3.0.

describe('semver', () => {
  it.each([
    [
      'list (semverCompare "^0.2" "0.2.9") (semverCompare "^0.2.1" "0.3.0") (semverCompare "^0.0.1" "0.0.2") (semverCompare "^1" "1.9")',
      '[true false false true]',
    ],
    [
      'list (semverCompare "~1.2" "1.2.9") (semverCompare "~1" "1.9") (semverCompare "1.x" "2") (semverCompare "*" "3")',
      '[true true false true]',
    ],
    [
      'list (semverCompare ">1.2" "1.2.9") (semverCompare "<=1.2" "1.2.9") (semverCompare "!=1.x" "1.2")',
      '[false true false]',
    ],
    [
      'list (semverCompare "1 - 2" "2.5") (semverCompare "<1 || >=2, <3" "2.1") (semverCompare ">=1-0" "1.2.0-rc.1")',
      '[true true true]',
    ],
    ['(semver "1.0.0-a.10").Compare (semver "1.0.0-a.9")', '1'],
    ['((semver "v1.2.3-a").SetMetadata "m").IncPatch', '1.2.3'],
    ['semver "1.0.0-01"', 'error: version segment starts with 0'],
  ])('%s', (text, expected) => {
    expect(evaluated(text)).toBe(expected)
  })
})
