import { describe, expect, it } from 'vitest'
import { evaluated } from '../../../../go/testing/render.ts'
import { FUNCTIONS } from './index.ts'

// The expected values were recorded from gopkg.in/yaml.v3 3.0.1.

describe('toYaml', () => {
  it.each([
    [
      'toYaml (dict "a" (list (dict "b" (list 1) "c" (dict "d" "x\\ny")) (list 1 2)) "e" .e)',
      'a:\n    - b:\n        - 1\n      c:\n        d: |-\n            x\n            y\n    - - 1\n      - 2\ne: []\n',
    ],
    [
      'toYaml (list "yes" "1:30" "0o7" "2024-01-02" "" " a" "a: b" "<<" "😀" "a\\tb" 1e6 nil)',
      '- "yes"\n- "1:30"\n- "0o7"\n- "2024-01-02"\n- ""\n- \' a\'\n- \'a: b\'\n- <<\n- "\\U0001F600"\n- "a\\tb"\n- 1e+06\n- null\n',
    ],
    [
      'toYaml (list " a\\nb" "a\\n\\n" "\\na" "a \\nb" "a\\n\\tb\\n")',
      '- |4-\n   a\n  b\n- |+\n  a\n\n- |4-\n  a\n- "a \\nb"\n- |\n  a\n  \tb\n',
    ],
    ['toYaml (dict "k10" 1 "k2" 1 "k1a" 1 "k1_" 1 "B" 1 "_" 1)', '_: 1\nB: 1\nk1a: 1\nk1_: 1\nk2: 1\nk10: 1\n'],
    ['toYaml (dict "a\\nb" (list 1 2))', '? |-\n    a\n    b\n:   - 1\n    - 2\n'],
    ['toYaml (dict "a\\r" 1)', '? "a\\r"\n: 1\n'],
    ['toYaml (b64dec "/w==")', '!!binary /w==\n'],
    ['toYaml (fromYaml "{b: 1, 2: 1, true: 1}")', 'true: 1\n2: 1\nb: 1\n'],
  ])('%s', (text, expected) => {
    expect(evaluated(text, FUNCTIONS)).toBe(expected)
  })
})

describe('fromYaml', () => {
  it.each([
    ['fromYaml "a: 1\\n---\\nb: 2"', 'map[a:1]'],
    ['fromYaml "{a: &a {x: 1, y: 1}, b: {y: 2, <<: *a}}"', 'map[a:map[x:1 y:1] b:map[x:1 y:2]]'],
    ['fromYaml "a:\\n  b: [\\n1\\n]"', 'map[a:map[b:[1]]]'],
    ['fromYaml " a: 1\\nb: 2"', 'map[a:1]'],
    ['fromYaml "a: [1]\\n\\t\\n"', 'error: yaml: line 2: A tab cannot indent a line, even an empty one. Use spaces.'],
    ['fromYaml "*a"', "error: yaml: unknown anchor 'a' referenced"],
    ['fromYaml "{<<: 1}"', 'error: yaml: map merge requires map or sequence of maps as the value'],
    [
      'fromYaml "[!!float 1, 18446744073709551615, !!binary YQ==]" | printf "%#v"',
      '[]interface {}{1, 0xffffffffffffffff, "a"}',
    ],
    ['index (fromYaml "80: http") 80', 'http'],
    ['fromYaml "80: http" | mustToJson', 'error: json: unsupported type: map[interface {}]interface {}'],
  ])('%s', (text, expected) => {
    expect(evaluated(text, FUNCTIONS)).toBe(expected)
  })
})
