import { jsonEqual } from '../../go/value.ts'
import { outline, type OutlineLine } from '../../kube/yaml/outline.ts'
import type { Splice } from '../../kube/yaml/parse.ts'
import { readYaml } from '../../kube/yaml/read.ts'
import type { Diagnostic } from '../../trace/diagnostic.ts'
import { fixFrom, rangeIn, splicesAt, type Draft } from './draft.ts'

/** What to parse differently, and what to tell the user of it. */
export interface Repair {
  readonly splices: readonly Splice[]
  readonly notes: readonly Diagnostic[]
}

const NO_REPAIR: Repair = { splices: [], notes: [] }

const TAB_WIDTHS = [2, 4, 8]
const ROOT_KEYS = new Set(['apiVersion', 'kind', 'metadata', 'spec', 'status', 'data', 'stringData'])

function column({ start, content }: OutlineLine): number {
  return content - start
}

/** The lines of each document. */
function documentLines(text: string): OutlineLine[][] {
  const documents: OutlineLine[][] = [[]]
  for (const line of outline(text)) {
    if (/^---(?:\s|$)/.test(text.slice(line.start, line.start + 4))) documents.push([])
    else documents.at(-1)!.push(line)
  }
  return documents.filter((lines) => lines.length > 0)
}

function expandTabs(text: string, width: number): Splice[] {
  return splicesAt(text, /(?<![^\n]) *\t[ \t]*/g, (indent) => {
    let size = 0
    for (const character of indent) size += character === '\t' ? width - (size % width) : 1
    return ' '.repeat(size)
  })
}

/** Tabs are read when every usual width that gives YAML at all gives the same objects. */
export function repairTabs(draft: Draft): Repair {
  const { name, text } = draft
  const first = [...outline(text)].find(({ start, content }) => text.slice(start, content).includes('\t'))
  if (first === undefined) return NO_REPAIR
  const readable = TAB_WIDTHS.map((width) => expandTabs(text, width))
    .map((splices) => ({ splices, stream: readYaml(name, text, splices) }))
    .filter(({ stream }) => stream.parseErrors.length === 0)
  const [values, ...others] = readable.map(({ stream }) => stream.documents.map(({ value }) => value))
  const certain = values !== undefined && others.every((other) => jsonEqual(other, values))
  const splices = readable[0]?.splices ?? expandTabs(text, 2)
  const note: Diagnostic = {
    code: 'paste-tabs',
    severity: certain ? 'warning' : 'error',
    message: certain
      ? 'This file is indented with tabs. They are read as spaces here, but Kubernetes refuses them.'
      : 'This line is indented with a tab, which YAML forbids, and the nesting depends on how wide a tab is. Replace the tabs with spaces, and check the result.',
    source: rangeIn(draft, first.start, first.content),
    fix: fixFrom(draft, 'Replace the tabs with spaces', splices),
  }
  return { splices, notes: [note] }
}

/** A selection that began at the first key, and so left that line's indentation behind. */
export function repairFirstLine({ text }: Draft): Repair {
  const [first, second] = outline(text)
  if (first === undefined || second === undefined || first.value === first.end) return NO_REPAIR
  const lost = column(second) - column(first)
  const isRoot = ROOT_KEYS.has(first.key ?? '') && ROOT_KEYS.has(second.key ?? '')
  const rest = documentLines(text)[0]!.slice(1)
  if (lost <= 0 || !isRoot || rest.some((line) => column(line) < column(second))) return NO_REPAIR
  return { splices: [{ start: first.start, end: first.start, text: ' '.repeat(lost) }], notes: [] }
}

/** Starts a new document wherever `apiVersion` and `kind` both come round again. */
export function repairSeparators(draft: Draft): Repair {
  const { text } = draft
  const starts: OutlineLine[] = []
  for (const lines of documentLines(text)) {
    const margin = column(lines[0]!)
    const roots = lines.filter(
      (line) => column(line) === margin && line.key !== undefined && text[line.content] !== '-',
    )
    const count = (key: string): number => roots.filter((line) => line.key === key).length
    if (count('kind') < 2 || count('kind') !== count('apiVersion')) continue
    const seen = new Set<string | undefined>()
    for (const line of roots) {
      if ((line.key === 'apiVersion' || line.key === 'kind') && seen.has(line.key)) {
        starts.push(line)
        seen.clear()
      }
      seen.add(line.key)
    }
  }
  const separator = text.includes('\r\n') ? '---\r\n' : '---\n'
  const splices = starts.map(({ start }) => ({ start, end: start, text: separator }))
  const notes = starts.slice(0, 1).map(({ content, end }): Diagnostic => ({
    code: 'paste-missing-separator',
    severity: 'warning',
    message:
      'Another object starts here with no --- before it. Each is read by itself here, but Kubernetes would take them as one, with the later fields winning.',
    source: rangeIn(draft, content, end),
    fix: fixFrom(draft, 'Insert --- between the objects', splices),
  }))
  return { splices, notes }
}

/** Files that were joined keep their marks. kubectl splits at `---` first, and so takes one after it. */
export function dropByteOrderMarks({ text }: Draft): Repair {
  return { splices: splicesAt(text, /(?<=\n)\ufeff/g, () => ''), notes: [] }
}

/** JSON objects one after another, which kubectl reads too. */
export function separateJson({ text }: Draft): Repair {
  if (!/^\s*\{\s*"/.test(text)) return NO_REPAIR
  const starts = Array.from(text.matchAll(/\}[ \r\n]*\n(?=\{)/g), (match) => match.index + match[0].length)
  return { splices: starts.map((start) => ({ start, end: start, text: '--- ' })), notes: [] }
}

/** An error for each document whose fields have slid out from under `metadata` or `spec`. */
export function findLostIndentation(draft: Draft): Diagnostic[] {
  const { text } = draft
  const opensBlock = ({ key, value, end }: OutlineLine): boolean =>
    key !== undefined && /^(?:#|$)/.test(text.slice(value, end))
  return documentLines(text).flatMap((lines): Diagnostic[] => {
    const margin = column(lines[0]!)
    const at = lines.findIndex((line, index) => {
      const above = lines[index - 1]
      if (above === undefined || column(above) !== margin || column(line) !== margin || !opensBlock(above)) return false
      return (above.key === 'metadata' || above.key === 'spec') && line.key !== undefined && !ROOT_KEYS.has(line.key)
    })
    if (at < 0) return []
    const line = lines[at]!
    const certain =
      lines.some((each) => column(each) > margin) ||
      lines.every((each) => !opensBlock(each) || ROOT_KEYS.has(each.key!))
    const cure = certain ? 'Indent the fields again.' : 'The nesting cannot be worked out: paste the original text.'
    return [
      {
        code: 'paste-lost-indentation',
        severity: 'error',
        message: `${line.key} is not indented under ${lines[at - 1]!.key}, which is left empty. An issue tracker drops indentation like this from YAML outside a code block. ${cure}`,
        source: rangeIn(draft, line.content, line.end),
        fix: certain ? fixFrom(draft, 'Indent the fields', reindent(text, lines, at)) : undefined,
      },
    ]
  })
}

/** Two more spaces on each line under a root key whose own first field is at the margin. */
function reindent(text: string, lines: readonly OutlineLine[], from: number): Splice[] {
  const margin = column(lines[0]!)
  const seen = new Set<string | undefined>()
  const roots = lines.filter((line) => {
    const isRoot = column(line) === margin && ROOT_KEYS.has(line.key ?? '') && !seen.has(line.key)
    if (isRoot) seen.add(line.key)
    return isRoot
  })
  const next = /^---/gm
  next.lastIndex = lines.at(-1)!.end
  const end = next.exec(text)?.index ?? text.length
  return roots.flatMap((root, index) => {
    const first = lines[lines.indexOf(root) + 1]
    if (root.start < lines[from - 1]!.start || first === undefined || column(first) > margin) return []
    const body = text.slice(root.end, roots[index + 1]?.start ?? end)
    return Array.from(body.matchAll(/\n(?=[^\r\n])/g), ({ index: offset }) => {
      const start = root.end + offset + 1
      return { start, end: start, text: '  ' }
    })
  })
}
