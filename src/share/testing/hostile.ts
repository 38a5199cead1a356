import fc from 'fast-check'
import { ROLES } from '../../workspace/workspace.ts'

const MARKDOWN = ['`', '```', '````yaml', '~~~', '---', '"', '\\', '|', '@someone', '#1', '[a](b)', '&amp;']
const HTML = ['</details>', '<script>alert(1)</script>', '<!--', '-->', '<!-- patchbay-file {"name":"x"} -->']
const SPACES = ['\n', '\n', '\n\n', '\r\n', '\r', '\t', ' ', '\ufeff', '\u2028']
const OTHERS = ['\u0000', '\u001b[31m', '\u202e', 'é', '😀', '__proto__', '../', 'a: b', '$&']
const PIECES = [...MARKDOWN, ...HTML, ...SPACES, ...OTHERS]

export const hostileText = fc
  .array(fc.oneof({ weight: 4, arbitrary: fc.constantFrom(...PIECES) }, fc.string({ unit: 'binary', maxLength: 4 })))
  .map((pieces) => pieces.join(''))

const record = (model, requiredKeys?) => fc.record(model, { noNullPrototype: true, requiredKeys })

const file = record({ name: hostileText, text: hostileText, role: fc.constantFrom(...ROLES) }, ['name', 'text'])

const step = record({
  round: fc.nat(),
  kind: hostileText,
  title: hostileText,
  source: record({ file: hostileText, start: fc.nat(), end: fc.nat() }),
})

const cursor = record({ file: hostileText, offset: fc.nat() })

const field = record({ store: fc.constant('cluster'), path: fc.array(fc.oneof(hostileText, fc.nat())) })

export const hostileSnapshot = record({
  name: hostileText,
  files: fc.array(file, { minLength: 1, maxLength: 4 }),
  view: record(
    {
      pane: hostileText,
      tab: hostileText,
      details: hostileText,
      cursor,
      stepTab: hostileText,
      resource: hostileText,
      step,
      field,
    },
    [],
  ),
})
