import { expect, it } from 'vitest'
import { rendered } from '../testing/render.ts'

const DOUBLED = '{{ $l := list 1 }}{{ range 60 }}{{ $l = list $l $l }}{{ end }}'

it.each([
  ['{{ range 1000000000 }}{{ end }}', '1000000 operations'],
  ['{{ until 1000000000 }}', '1000000 operations'],
  ['{{ repeat 1000000000 "ab" }}', '4000000 characters'],
  ['{{ indent 100000 (repeat 1000 "\\n") }}', '4000000 characters'],
  ['{{ $s := "a" }}{{ range 99 }}{{ $s = print $s $s }}{{ end }}', '4000000 characters'],
  ['{{ $l := list 1 }}{{ range 99 }}{{ $l = concat $l $l }}{{ end }}', '1000000 operations'],
  ['{{ printf "%999999d%999999d%999999d" 1 2 3 }}', '2000000 characters'],
  ['{{ define "a" }}{{ template "a" }}{{ end }}{{ template "a" }}', '900 levels'],
  [`${DOUBLED}{{ toJson $l }}`, '1000000 operations'],
  ['{{ regexFindAll "a.*b|a" (repeat 3000 "aa") -1 }}', '10000000 characters'],
  ['{{ $d := dict }}{{ set $d "d" $d }}', '500 levels'],
  [`{{ ${'('.repeat(5000)}1${')'.repeat(5000)} }}`, '400 levels'],
])('stops runaway work at its line: %#', (text, limit) => {
  expect(rendered(`\n${text}`)).toMatch(new RegExp(`^error at 2:.*Patchbay's limit of ${limit}$`))
})

it('runs a loop far larger than real use', () => {
  expect(rendered('{{ range $i := until 10000 }}{{ printf "%05d" $i }}{{ end }}')).toHaveLength(50_000)
})

it('matches a pattern that would make a backtracking engine hang', () => {
  expect(rendered('{{ regexMatch "^(a+)+$" (print (repeat 5000 "a") "!") }}')).toBe('false')
})
