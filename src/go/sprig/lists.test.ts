import { describe, expect, it } from 'vitest'
import { evaluated } from '../testing/render.ts'

// The expected values were recorded from Go 1.26 with sprig 3.3.0.

describe('lists', () => {
  it.each([
    ['list (first .e) (last .l) (rest .e | toJson) (initial .l) (reverse .l)', '[<nil> <nil> null [a 1] [<nil> 1 a]]'],
    ['uniq (list 1 .n 3 1 "1" (list 1) (list 1))', '[1 3 3 1 [1]]'],
    ['without .l 1 nil', '[a 1]'],
    ['compact (list 0 "" "a" .e)', '[a]'],
    ['chunk 2 .l', '[[a 1] [<nil>]]'],
    ['chunk 0 .l', 'error: runtime error: makeslice: len out of range'],
    ['slice (until 4) 1 3 | typeOf', '[]int'],
    ['concat .l (list (list 1))', '[a 1 <nil> [1]]'],
    ['append .l (list 1)', '[a 1 <nil> [1]]'],
    ['prepend nil 1', 'error: runtime error: invalid memory address or nil pointer dereference'],
    ['concat .l .s', 'error: Cannot concat type string as list'],
  ])('%s', (text, expected) => {
    expect(evaluated(text)).toBe(expected)
  })
})
