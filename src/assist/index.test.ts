import fc from 'fast-check'
import { expect, test } from 'vitest'
import { BUNDLED_SETTINGS } from '../engine/bundled-packs.ts'
import { complete, hover, signature } from './index.ts'
import { NETWORK, paste, step, XR, XRD } from './testing/editor.ts'

const TEMPLATE = step(
  'go-templating',
  'inline:\n  template: |\n    {{ range $k, $v := (index .observed "a").b | first }}\n    kind: {{ dig "a" 1 $v }}\n    {{ end }}',
)
const TYPED = [
  '',
  '{',
  '{{',
  '}}',
  '[',
  ']',
  '"',
  "'",
  '\n',
  ': ',
  '- ',
  '.',
  '(',
  ')',
  '|',
  '\t',
  '#',
  '__proto__',
  'constructor',
  '---\n',
]

test('any half-typed text is answered, with edits that stay on the cursor’s line', async () => {
  const edit = fc.tuple(
    fc.constantFrom(NETWORK, XRD, TEMPLATE, TEMPLATE),
    fc.nat(),
    fc.nat(12),
    fc.array(fc.constantFrom(...TYPED), { maxLength: 3 }),
  )
  const property = fc.asyncProperty(edit, async ([whole, place, cut, typed]) => {
    const start = whole.length - (place % whole.length)
    const [before, after] = [whole.slice(0, start) + typed.join(''), whole.slice(start + cut)]
    const at = { files: paste(before + after, XR), file: 'input.yaml', offset: before.length }
    await signature(at, BUNDLED_SETTINGS, new Map())
    for (const ask of [complete, hover]) {
      const { back = 0, ahead = 0 } = (await ask(at, BUNDLED_SETTINGS, new Map())) ?? {}
      expect(before.slice(before.length - back) + after.slice(0, ahead)).not.toContain('\n')
    }
  })
  await fc.assert(property, { seed: 8, numRuns: 150 })
})
