import { describe, expect, it } from 'vitest'
import { evaluated } from '../testing/render.ts'

// The expected values were recorded from Go 1.26 with sprig 3.3.0.

describe('regex', () => {
  it.each([
    ['regexReplaceAll "a*" "baaac" "X"', 'XbXcX'],
    ['regexReplaceAll "(?P<w>a)(b)?" "ab a" "${w}$2|$1x|$$|$"', 'ab||$|$ a||$|$'],
    ['regexReplaceAllLiteral "a" "aa" "$0"', '$0$0'],
    ['regexSplit "," ",a,," -1 | toJson', '["","a","",""]'],
    ['regexSplit "" "aé😀" 2 | toJson', '["a","é😀"]'],
    ['regexFindAll "x" "a" -1 | toJson', 'null'],
    ['regexFind "(" "a"', 'error: regexp: Compile(`(`): error parsing regexp: missing closing ): `(`'],
    ['mustRegexFind "a**" "a"', 'error: error parsing regexp: invalid nested repetition operator: `**`'],
    ['regexQuoteMeta "a.b-c"', 'a\\.b-c'],
  ])('%s', (text, expected) => {
    expect(evaluated(text)).toBe(expected)
  })
})
