import { describe, expect, it } from 'vitest'
import { evaluated } from '../testing/render.ts'

// The expected values were recorded from Go 1.26 with sprig 3.3.0.

describe('strings', () => {
  it.each([
    ['upper "straße é"', 'STRAßE É'],
    ['trunc 1 "é" | quote', '"\\xc3"'],
    ['trunc -2 "abc"', 'bc'],
    ['substr -1 9 "abc"', 'error: runtime error: slice bounds out of range [:9] with length 3'],
    ['trimAll "é$" "é$a$"', 'a'],
    ['replace "" "-" "aé"', '-a-é-'],
    ['indent 2 "a\\nb"', '  a\n  b'],
    ['splitn "," 2 "a,b,c"', 'map[_0:a _1:b,c]'],
    ['join "," .l', 'a,1'],
    ['cat "a" nil 1', 'a 1'],
    ['squote .n nil "b"', "'3' 'b'"],
    ['sortAlpha (list 10 "b" 9 nil)', '[10 9 b]'],
    ['$l := splitList "," "b,a" }}{{ $_ := sortAlpha $l }}{{ $l', '[a b]'],
  ])('%s', (text, expected) => {
    expect(evaluated(text)).toBe(expected)
  })
})
