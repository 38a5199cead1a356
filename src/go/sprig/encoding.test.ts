import { describe, expect, it } from 'vitest'
import { evaluated } from '../testing/render.ts'

// The expected values were recorded from Go 1.26 with sprig 3.3.0.

describe('encoding', () => {
  it.each([
    [
      'list (b32enc "é!") (b32dec "YOUSC===") (b32dec "YOU=====") (b32dec "a")',
      '[YOUSC=== é! illegal base32 data at input byte 3 illegal base32 data at input byte 0]',
    ],
    [
      'list (b64dec "YQ=") (b64dec "YQ==YQ") (b64dec "Y\\nQ==") (b64dec "/w==" | b64enc)',
      '[illegal base64 data at input byte 3 illegal base64 data at input byte 4 a /w==]',
    ],
    [
      'toJson (list "<é\\u2028\\x01" (b64dec "/w==") 1e21 1e-7 -0.0)',
      '["\\u003cé\\u2028\\u0001","\\ufffd",1e+21,1e-7,-0]',
    ],
    ['toRawJson "<&>"', '"<&>"'],
    ['toPrettyJson (dict "b" .e "a" (list (dict) 1))', '{\n  "a": [\n    {},\n    1\n  ],\n  "b": []\n}'],
    ['toJson (float64 "NaN")', ''],
    ['mustToJson (float64 "Inf")', 'error: json: unsupported value: +Inf'],
    ['mustFromJson "[1, tru"', "error: invalid character ' ' in literal true (expecting 'e')"],
    ['mustFromJson "{\\"a\\" 1}"', "error: invalid character '1' after object key"],
    ['mustFromJson "1e999"', 'error: json: cannot unmarshal number 1e999 into Go value of type float64'],
    ['fromJson "{\\"a\\": [1.0, \\"\\\\u00e9\\"]}"', 'map[a:[1 é]]'],
  ])('%s', (text, expected) => {
    expect(evaluated(text)).toBe(expected)
  })
})
