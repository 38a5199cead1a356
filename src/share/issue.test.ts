import fc from 'fast-check'
import { expect, it } from 'vitest'
import { readIssue, writeIssue } from './issue.ts'
import { writeLink } from './link.ts'
import { hostileSnapshot, hostileText } from './testing/hostile.ts'
import { FIXED } from './testing/samples.ts'

const issueOf = (snapshot, message = 'No such field.') =>
  writeIssue(
    snapshot,
    {
      phases: [{ verdict: 'looping', rounds: 4 }],
      findings: [{ code: 'a-code', severity: 'error', message, file: snapshot.files[0].name, line: 3 }],
    },
    `https://example.org/a(b)/#${writeLink(snapshot)}`,
  )

const ISSUE = issueOf(FIXED.snapshot)

it('gives the verdict, the findings, the link and the folded files', () => {
  expect(ISSUE).toContain('**looping** after 4 rounds.')
  expect(ISSUE).toContain('- **error** a-code at `xr.yaml:3`: `No such field.`')
  expect(ISSUE).toContain('[Open in Patchbay](https://example.org/a%28b%29/#v1=')
  expect(ISSUE).toMatch(/<details>\n<summary>Files<\/summary>\n\n.*kind: Inbox.*\n\n<\/details>\n$/s)
})

it('carries any workspace, with its line breaks as LF', () => {
  fc.assert(
    fc.property(hostileSnapshot, hostileText, (given, message) => {
      const files = given.files.map((file) => ({ ...file, text: file.text.replace(/\r\n?/g, '\n') }))
      expect(readIssue(issueOf(given, message))).toEqual({ ...given, files })
    }),
    { seed: 1, numRuns: 300 },
  )
})

it('lets no text of the user’s out of a code block or span', () => {
  const outsideCode = (markdown) =>
    markdown
      .replace(/^(`{3,})[^`\r\n]*\n[^]*?(?<=[\r\n]) {0,3}\1`* *(?=[\r\n])/gm, 'BLOCK')
      .replace(/(`+)(?!`).*?(?<!`)\1(?!`)/g, 'SPAN')
      .replace(/#v1=[\w.-]+/, '')
  fc.assert(
    fc.property(hostileSnapshot, hostileText, (given, message) => {
      const plain = { name: 'a', files: given.files.map(() => ({ name: 'a', text: 'a' })), view: {} }
      expect(outsideCode(issueOf(given, message))).toBe(outsideCode(issueOf(plain)))
    }),
    { seed: 1, numRuns: 300 },
  )
})

it.each([
  ['with CRLF, as GitHub stores it', ISSUE.replaceAll('\n', '\r\n')],
  ['among other text', `It loops:\n\n\`\`\`yaml\na: b\n\`\`\`\n${ISSUE}\nThanks!`],
  ['quoted in a reply', ISSUE.replace(/^.*/gm, (line) => `> ${line}`.trimEnd())],
])('reads an issue %s', (_case, text) => {
  expect(readIssue(text)).toEqual(FIXED.snapshot)
})

it('takes the files from the blocks, whatever became of the link', () => {
  const { files } = readIssue(ISSUE.replace('eu-west-1', 'edited').replace(/#v1=[^)]+/, '#v1=9.A'))
  expect(files[0]).toEqual({ name: 'xr.yaml', role: 'xr', text: expect.stringContaining('region: edited') })
})

it('leaves other Markdown alone', () => {
  expect(readIssue('```yaml\nkind: Inbox\n```\n')).toBeUndefined()
})
