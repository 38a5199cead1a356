import { describe, expect, it } from 'vitest'
import { evaluated } from '../testing/render.ts'

// The expected values were recorded from Go 1.26 with sprig 3.3.0.

describe('dicts', () => {
  it.each([
    ['dict "a" 1 2 nil "odd"', 'map[2:<nil> a:1 odd:]'],
    [
      'merge (dict "a" 0 "b" (dict "c" 1) "l" (list 1)) (dict "a" 1 "b" (dict "c" 2 "d" 3) "l" (list 2) "n" nil)',
      'map[a:1 b:map[c:1 d:3] l:[1]]',
    ],
    [
      'mergeOverwrite (dict "a" 1 "b" (dict "c" 1) "k" 1) (dict "a" 0 "b" (dict) "k" nil)',
      'map[a:0 b:map[c:1] k:<nil>]',
    ],
    ['merge .no .m', 'map[a:x b:map[c:0]]'],
    ['set .no "a" 1', 'error: assignment to entry in nil map'],
    ['set .m "__proto__" 1 | toJson', '{"__proto__":1,"a":"x","b":{"c":0},"z":null}'],
    ['$c := deepCopy .m }}{{ $_ := unset $c.b "c" }}{{ $c.b }} {{ .m.b', 'map[] map[c:0]'],
    [
      'list (get .m "no") (hasKey .m "z") (pluck "a" .m .m) (pick .m "a" "no") (omit .m "a" "b")',
      '[ true [x x] map[a:x] map[z:<nil>]]',
    ],
    ['list (dig "b" "c" 1 .m) (dig "no" "c" 1 .m) (dig "z" 1 .m)', '[0 1 <nil>]'],
  ])('%s', (text, expected) => {
    expect(evaluated(text)).toBe(expected)
  })
})
