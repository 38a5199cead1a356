import type { Finding } from '../engine/finding.ts'
import { ENGINE_VERSION } from '../engine/version.ts'
import { counted } from '../trace/wording.ts'
import type { File } from '../workspace/workspace.ts'
import { readLink } from './link.ts'
import { readShared, ShareError, type Snapshot, type View } from './snapshot.ts'

// docs/sharing.md describes the format.

/** The most characters that GitHub takes in an issue or a comment. */
export const GITHUB_LIMIT = 65_536

const MOST_FINDINGS = 20
const OPENING = /^([> \t]*)(`{3,})\w* patchbay=\d+&(\S*)\s*$/

/** What a run made of a workspace. */
export interface Report {
  /** One for each phase. Empty when the text is broken. */
  readonly phases: readonly { readonly verdict: string; readonly rounds: number }[]
  readonly findings: readonly Finding[]
}

/** More backticks than the text has in a row. */
function fenceFor(text: string, least: number): string {
  return '`'.repeat((text.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length + 1), least))
}

/** Within a code span, GitHub makes nothing of HTML, links, `@names` or `#numbers`. */
function span(text: string): string {
  const line = text.replace(/[\p{Cc}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]+/gu, ' ').trim() || ' '
  const fence = fenceFor(line, 1)
  return fence.length > 1 ? `${fence} ${line} ${fence}` : fence + line + fence
}

function findingLines(findings: readonly Finding[]): string[] {
  const lines = findings.slice(0, MOST_FINDINGS).map(({ severity, code, message, file, line }) => {
    return `- **${severity}** ${code}${file === undefined ? '' : ` at ${span(`${file}:${line}`)}`}: ${span(message)}`
  })
  return findings.length > MOST_FINDINGS ? [...lines, `- and ${findings.length - MOST_FINDINGS} more`] : lines
}

function fileBlock({ name, role, text: given }: File): string {
  const text = given.replace(/\r\n?/g, '\n')
  const isEnded = text.endsWith('\n')
  const facts = new URLSearchParams({ name, ...(role && { role }), ...(isEnded ? {} : { eol: 'no' }) })
  const fence = fenceFor(text, 3)
  return `File ${span(name)}\n\n${fence}yaml patchbay=1&${facts.toString()}\n${text}${isEnded ? '' : '\n'}${fence}`
}

/** Markdown for an issue: the verdict, the findings, the link, and the files in a folded block. */
export function writeIssue({ name, files }: Snapshot, { phases, findings }: Report, url: string): string {
  const verdicts = phases.map(({ verdict, rounds }) => `**${verdict}** after ${counted(rounds, 'round')}`)
  const paragraphs = [
    `### ${span(name)}`,
    `Verdict of Patchbay ${ENGINE_VERSION}: ${verdicts.join(', then ') || 'none, because the text has an error'}.`,
    findingLines(findings).join('\n') || 'No findings.',
    `[Open in Patchbay](${url.replace(/[()]/g, (bracket) => (bracket === '(' ? '%28' : '%29'))})`,
    '<details>\n<summary>Files</summary>',
    ...files.map(fileBlock),
    '</details>',
  ]
  return `${paragraphs.join('\n\n')}\n`
}

/** The name and the view, which only the link holds. */
function linked(prose: string): { name?: string; view?: View } {
  const url = /^[> \t]*\[Open in Patchbay\]\((\S+)\)/m.exec(prose)?.[1]
  try {
    const { name, view } = readLink(url ?? '')?.snapshot ?? {}
    return { name, view }
  } catch (error) {
    if (error instanceof ShareError) return {}
    throw error
  }
}

/**
 * The workspace in text that holds what `writeIssue` wrote, quoted or not. Undefined for any other text. The files come
 * from the blocks and not from the link, so that an edit to the issue counts.
 */
export function readIssue(markdown: string): Snapshot | undefined {
  const lines = markdown.split(/\r\n?|\n/)
  const files: { name: string; role: string; text: string }[] = []
  const prose: string[] = []
  for (let at = 0; at < lines.length; at++) {
    const [, margin = '', fence, query] = OPENING.exec(lines[at]!) ?? []
    if (fence === undefined) {
      prose.push(lines[at]!)
      continue
    }
    const body: string[] = []
    while (++at < lines.length && lines[at]!.trimEnd() !== margin + fence) {
      const line = lines[at]!
      body.push(line.startsWith(margin) ? line.slice(margin.length) : line === margin.trimEnd() ? '' : line)
    }
    const facts = new URLSearchParams(query)
    const text = body.join('\n') + (facts.has('eol') ? '' : '\n')
    files.push({ name: facts.get('name') ?? 'input.yaml', role: facts.get('role') ?? '', text })
  }
  if (files.length === 0) return undefined
  const { name = 'Pasted issue', view = {} } = linked(prose.join('\n'))
  return { ...readShared({ name, files }), view }
}
