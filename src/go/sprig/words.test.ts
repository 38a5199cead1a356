import { describe, expect, it } from 'vitest'
import { evaluated } from '../testing/render.ts'

// The expected values were recorded from Go 1.26 with sprig 3.3.0.

describe('words', () => {
  it.each([
    ['snakecase "HTTP20xOK Bld4Floor3rd http2xx"', 'http_20x_ok_bld4_floor_3rd_http_2xx'],
    ['kebabcase "NoHTTPS__a.bC"', 'no-https--a.b-c'],
    ['title "a_b c-d o\'e é"', "A_b C-D O'E É"],
    ['untitle "AB CD"', 'aB cD'],
    ['swapcase "aB é"', 'Ab É'],
    ['nospace "a é"', 'aÃ©'],
    ['initials " one two"', 'ot'],
    ['abbrev 5 "abcdefg"', 'ab...'],
    ['abbrevboth 5 10 "1234 5678 9123 4567"', '...5678...'],
    ['wrap 5 "ab cd efghijk l"', 'ab cd\nefghijk\nl'],
    ['wrapWith 3 "|" "abcdefg h"', 'abc|def|g h'],
  ])('%s', (text, expected) => {
    expect(evaluated(text)).toBe(expected)
  })
})
