import { describe, expect, it } from 'vitest'
import { rendered } from '../testing/render.ts'

// The expected values were recorded from Go 1.26.

describe('syntax', () => {
  it.each([
    ['a  {{- 1 -}} \n b {{- /* c */ -}} c{{-3}}', 'a1bc-3'],
    [
      "{{ 0x1p2 }} {{ 1_000 }} {{ 0o17 }} {{ 'é' }} {{ '\\n' }} {{ 1e3 }} {{ .5 }} {{ `a\\n` }} {{ \"\\xc3\\xa9\" }}",
      '4 1000 15 233 10 1000 0.5 a\\n é',
    ],
    [
      '{{ define "a" }} {{ end }}{{ define "a" }}x{{ end }}{{ template "a" }}{{ block "b" .s }}{{ . }}{{ end }}',
      'xhello',
    ],
    ['{{ with .z }}a{{ else with .s }}{{ . }}{{ end }}', 'hello'],
    ['{{ print 1 | }}', '1'],
  ])('%s', (text, expected) => {
    expect(rendered(text)).toBe(expected)
  })
})

describe('syntax errors', () => {
  it.each([
    ['{{/* a\n', 'error at 1: unclosed comment'],
    ['{{/* a */ }}', 'error at 1: comment ends before closing delimiter'],
    ['{{ print\n "a }}', 'error at 2: unterminated quoted string in action started at manifests:1'],
    ['{{ `a }}', 'error at 1: unterminated raw quoted string'],
    ["{{ 'ab' }}", "error at 1: malformed character constant: 'ab'"],
    ['{{ 1) }}', 'error at 1: unexpected right paren'],
    ['{{ $a : 1 }}', 'error at 1: undefined variable "$a"'],
    ['{{ 12ab }}', 'error at 1: bad number syntax: "12a"'],
    ['{{ 99999999999999999999 }}', 'error at 1: integer overflow: "99999999999999999999"'],
    ['{{ 1 € }}', "error at 1: unrecognized character in action: U+20AC '€'"],
    ['{{ "a".b }}', 'error at 1: unexpected . after term "\\"a\\""'],
    ['{{ $a, $b := 1 }}', 'error at 1: too many declarations in command'],
    ['{{ range $a, 1 }}{{ end }}', 'error at 1: range can only initialize variables'],
    ['{{ break }}', 'error at 1: {{break}} outside {{range}}'],
    ['{{ range .l }}{{ break 1 }}{{ end }}', 'error at 1: unexpected "1" in {{break}}'],
    ['{{ end }}', 'error at 1: unexpected {{end}}'],
    ['{{ define "a" }}{{ else }}{{ end }}', 'error at 1: unexpected {{else}} in define clause'],
    ['{{ if 1 }}{{ define "a" }}{{ end }}{{ end }}', 'error at 1: unexpected <define> in command'],
    ['{{ template .averylongfieldname }}', 'error at 1: unexpected ".averylong"... in template clause'],
    ['{{ if 1 }}\n\n', 'error at 3: unexpected EOF'],
  ])('%s', (text, expected) => {
    expect(rendered(text)).toBe(expected)
  })
})
