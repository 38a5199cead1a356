import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { applyEdits } from '../../kube/yaml/apply-edits.ts'
import { LineIndex } from '../../trace/lines.ts'
import { loadWorkspace } from '../read.ts'

const A =
  'apiVersion: v1\nkind: A\nmetadata:\n  name: a\nspec:\n  items:\n  - size: 1\n    note: |\n      ```\n      $ text\n'
const B = 'apiVersion: v1\nkind: B\nmetadata:\n  name: b\nspec:\n  deep:\n    flag: true\n'
const CLEAN = `${A}---\n${B}`

const load = (text) => loadWorkspace([{ name: 'f.yaml', text }])
const valuesOf = ({ documents }) => documents.map(({ value }) => value)
const fixed = (text, { fix }) => applyEdits([{ name: 'f.yaml', text }], fix.edits)[0].text
const indented = (text, by) => text.replace(/^(?=.)/gm, by)
const lineOf = (text, { source }) => new LineIndex(text).lineAt(source.start)

describe('a messy paste', () => {
  it.each(['"{{ .Release.Name }}-a"', 'a-{{ .Values.x }}', '{{ include "app.fullname" . }}'])(
    'whose name is %s is a Helm template',
    async (name) => {
      expect((await load(A.replace('name: a', `name: ${name}`))).diagnostics).toMatchObject([
        { code: 'paste-helm-template' },
      ])
    },
  )

  it('with spaces of no width is kept as it is, with a fix', async () => {
    const text = CLEAN.replace('spec:', '\u200bspec:').replace('kind: B', 'kind: B\u2060')
    const { diagnostics } = await load(text)
    expect([diagnostics.map(({ code }) => code), fixed(text, diagnostics[0])]).toEqual([
      ['paste-invisible-characters'],
      CLEAN,
    ])
  })

  it.each([
    [
      'fences and prose',
      `My XR: it's here\n\`\`\`yaml\n${A}\`\`\`\nGives:\n\`\`\`\nerror: no\n\`\`\`\n~~~\n${B}~~~\nThanks!`,
    ],
    ['fences in a list', `1. This:\n${indented(`\`\`\`yaml\n${CLEAN}\`\`\`\n`, '   ')}`],
    ['a fence that is never closed', `\`\`\`yaml\n${CLEAN}`],
    ['a fence that is never opened', `${CLEAN}\`\`\`\n`],
    ['a quotation', indented(CLEAN, '> ')],
    ['prompts', `$ kubectl get a \\\n  -o yaml\n${A}me@box:~/x$ cat b.yaml\n${B}$ `],
    ['a here-document', `cat <<EOF | kubectl apply -f -\n${CLEAN}EOF\n`],
    ['the marks of joined files', `\ufeff${A}---\n\ufeff${B}`],
    ['uniform indentation', indented(CLEAN, '    ')],
    ['indentation on all but the first line', indented(CLEAN, '    ').trimStart()],
  ])('with %s is read without a word', async (_, paste) => {
    for (const text of [paste, paste.replaceAll('\n', '\r\n'), paste.replaceAll('\n', '\r')]) {
      const workspace = await load(text)
      expect(workspace.diagnostics).toEqual([])
      expect(valuesOf(workspace)).toEqual(valuesOf(await load(CLEAN)))
      const { start, end } = workspace.documents[1].source.at('spec', 'deep', 'flag').range
      expect(text.slice(start, end)).toBe('true')
    }
  })

  it.each([
    ['paste-tabs', CLEAN.replace(/^( {2})+/gm, (spaces) => '\t'.repeat(spaces.length / 2)), 4],
    ['paste-non-breaking-spaces', CLEAN.replaceAll('  ', '\u00a0 '), 4],
    ['paste-missing-separator', A + B, 11],
  ])('raises %s, is read, and can be repaired', async (code, text, line) => {
    const workspace = await load(text)
    expect(workspace.diagnostics).toMatchObject([{ code, severity: 'warning' }])
    expect(lineOf(text, workspace.diagnostics[0])).toBe(line)
    expect(valuesOf(workspace)).toEqual(valuesOf(await load(CLEAN)))
    const { start, end } = workspace.documents[1].source.at('metadata', 'name').range
    expect(text.slice(start, end)).toBe('b')
    expect(fixed(text, workspace.diagnostics[0])).toBe(CLEAN)
  })

  it('refuses tabs whose width decides the nesting', async () => {
    expect((await load('kind: A\nspec:\n  a:\n\tb: 1\n')).diagnostics).toMatchObject([
      { code: 'paste-tabs', severity: 'error' },
    ])
  })

  it('names lost indentation, and puts it back', async () => {
    const text = CLEAN.replace(/^ {2}/gm, '')
    const { diagnostics } = await load(text)
    expect(diagnostics.map((each) => [each.code, lineOf(text, each)])).toEqual([
      ['paste-lost-indentation', 4],
      ['paste-lost-indentation', 15],
    ])
    expect(fixed(text, { fix: { edits: diagnostics.flatMap(({ fix }) => fix.edits) } })).toBe(CLEAN)
  })

  it('does not guess when all indentation is gone', async () => {
    expect((await load(B.replace(/^ +/gm, ''))).diagnostics).toMatchObject([
      { code: 'paste-lost-indentation', fix: undefined },
    ])
  })

  it('keeps curly quotes in the value, and offers straight ones', async () => {
    const text = `${B}  size: “10” # GB\n  zones: [‘a’]\n`
    const { documents, diagnostics } = await load(text)
    expect(documents[0].value.spec.size).toBe('“10”')
    expect(fixed(text, diagnostics[0])).toBe(`${B}  size: "10" # GB\n  zones: ['a']\n`)
  })

  it('leaves such characters alone inside text', async () => {
    const { documents, diagnostics } = await load(`${A}      \u00a0“x”\n      \tkind: A\n`)
    expect([diagnostics, documents[0].value.spec.items[0].note]).toEqual([[], '```\n$ text\n\u00a0“x”\n\tkind: A\n'])
  })

  it('knows a Helm template', async () => {
    const { diagnostics } = await load(`{{- if .Values.on }}\n${B}{{- end }}\n`)
    expect(diagnostics).toMatchObject([
      { code: 'paste-helm-template', message: expect.stringContaining('helm template') },
    ])
  })

  it.each(['spec:\n  size: 1\n', 'Some words\n', 'kind: A\n'])('says that %j is no object', async (text) => {
    expect(await load(text)).toMatchObject({ documents: [], diagnostics: [{ code: 'not-an-object' }] })
  })

  it('never throws, and keeps its ranges inside the text', async () => {
    const noise = fc.constantFrom(
      '\t',
      '\u00a0',
      '```',
      '\n',
      '\r',
      '"',
      "'",
      '[',
      '{{',
      '- ',
      ': ',
      '$ ',
      '---',
      '“',
      '&a',
      '*a',
      '|',
    )
    const edits = fc.array(fc.tuple(fc.nat(CLEAN.length), fc.nat(6), noise), { maxLength: 5 })
    const property = fc.asyncProperty(edits, async (changes) => {
      const text = changes.reduce((old, [at, cut, added]) => old.slice(0, at) + added + old.slice(at + cut), CLEAN)
      for (const { source } of (await load(text)).diagnostics) expect(source.start).toBeLessThanOrEqual(text.length)
    })
    await fc.assert(property, { seed: 1, numRuns: 500 })
  })
})

describe('a syntax error', () => {
  it.each([
    ['a: 1\n  b: 2\n', 2, 'indented under a'],
    ['a:\n    b: 1\n  c: 2\n', 3, 'same column'],
    ['a:\n  - x\n  b: 1\n', 3, 'same column'],
    ['a:\n  b: 1\n  - x\n', 3, 'same column'],
    ['l:\n- a: 1\n b: 2\n', 3, 'same column'],
    ['a: 1\nb\nc: 2\n', 2, 'not a field'],
    ['z: 1\na: "x\nb: 1\n', 2, '" here is never closed'],
    ['a: "x\nb: "1"\n', 1, '" here is never closed'],
    ['a: [1, 2\nb: 1\n', 1, '[ here is never closed'],
    ['a: "\\d"\n', 1, 'backslash'],
    ['a: "x" y\n', 1, 'after the closing quote'],
    ['a: - x\n', 1, 'next line'],
    ['a: |\n    x\n  y\n', 3, 'block of text'],
    ['{"a": 1 "b": 2}', 1, 'comma'],
    ['a: 1\n{{- if .x }}\nb: 1\n', 2, 'unquoted {{'],
  ])('in %j is at line %i', async (text, line, words) => {
    const [diagnostic, ...others] = (await load(text)).diagnostics
    expect([lineOf(text, diagnostic), diagnostic.message, others]).toEqual([line, expect.stringContaining(words), []])
  })

  it.each([
    ['a: b: c # d\n', "a: 'b: c' # d\n"],
    ['fmt: %s-x\n', "fmt: '%s-x'\n"],
    ['a: {{ .x }}-y\n', "a: '{{ .x }}-y'\n"],
    ['a: 1\nb:2\nc: 3\n', 'a: 1\nb: 2\nc: 3\n'],
  ])('in %j has a fix', async (text, expected) => {
    expect(fixed(text, (await load(text)).diagnostics[0])).toBe(expected)
  })
})
