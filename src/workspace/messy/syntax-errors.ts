import { lineEnd, lineStart } from '../../kube/yaml/layout.ts'
import { outline, type OutlineLine } from '../../kube/yaml/outline.ts'
import type { ParseError } from '../../kube/yaml/tree.ts'
import { inStyle } from '../../kube/yaml/write-scalar.ts'
import type { FindingCode } from '../../trace/codes.ts'
import type { Diagnostic, Fix } from '../../trace/diagnostic.ts'
import { fixFrom, rangeIn, type Draft } from './draft.ts'

/** Says in plain words, and at the line to change, what the parser refused. */
export function explainParseErrors(draft: Draft, errors: readonly ParseError[]): Diagnostic[] {
  const lines = [...outline(draft.text)]
  let index = 0
  return errors.map((error) => {
    while ((lines[index + 1]?.start ?? Infinity) <= error.start) index++
    return explain(draft, error, lines, index)
  })
}

function explain(draft: Draft, error: ParseError, lines: readonly OutlineLine[], index: number): Diagnostic {
  const { text } = draft
  const valueOf = ({ value, end }: OutlineLine): string => text.slice(value, end).replace(/\s#.*/, '').trimEnd()
  const at = (start: number, message: string, fix?: Fix, code: FindingCode = 'yaml-syntax'): Diagnostic => {
    const end = lineEnd(text, start)
    return { code, severity: 'error', message, source: rangeIn(draft, Math.min(start, end), end), fix }
  }
  const quoting = (line: OutlineLine): Fix => {
    const value = valueOf(line)
    return fixFrom(draft, 'Quote the value', [
      { start: line.value, end: line.value + value.length, text: inStyle(value, 'single') },
    ])
  }
  /** The nearest line at or above the error that `test` accepts, within its document. */
  const opener = (test: (value: string) => boolean): OutlineLine | undefined => {
    for (let above = index; above >= 0 && !text.startsWith('---', lines[above]?.start); above--) {
      const line = lines[above]
      if (line !== undefined && line.closed === undefined && test(text.slice(line.value, line.end))) return line
    }
    return undefined
  }

  const line = lines[index]
  if (line === undefined) return at(error.start, `${error.message}.`)
  const value = valueOf(line)
  const { code, message } = error
  if (error.start > line.end && /^[|>]/.test(value)) {
    return at(lineStart(text, error.start), 'This line is indented less than the first line of its block of text.')
  }
  if (code === 'BAD_DQ_ESCAPE') {
    return at(
      error.start,
      `${message}. In double quotes a backslash starts an escape: write it twice, or use single quotes.`,
    )
  }
  const unclosed = /closing ["']quote/.test(message)
    ? opener((rest) => /^["']/.test(rest) && !rest.includes(rest[0]!, 1))
    : /end with a [\]}]/.test(message)
      ? opener((rest) => /^[[{]/.test(rest) && !/[\]}]\s*(?:#.*)?$/.test(rest))
      : undefined
  if (unclosed !== undefined) return at(unclosed.value, `The ${text[unclosed.value]} here is never closed.`)
  if (value.startsWith('{{')) {
    const advice =
      "YAML reads an unquoted {{ as the start of a map. Quote the value, or move it into a step's inline template or a file named *.tmpl."
    return at(line.value, advice, line.key === undefined ? undefined : quoting(line), 'yaml-unquoted-template')
  }
  const next = lines[index + 1]
  const inValue = error.start >= line.value && (line.key !== undefined || line.value > line.content)
  if (inValue && code === 'BLOCK_AS_IMPLICIT_KEY' && !/:(?: |$)/.test(value) && next !== undefined) {
    return at(
      next.content,
      `This line is indented under ${line.key ?? 'the item above'}, which already has a value. Line it up with its siblings.`,
    )
  }
  if (inValue && (code === 'BLOCK_AS_IMPLICIT_KEY' || code === 'BAD_SCALAR_START' || code === 'UNEXPECTED_TOKEN')) {
    if (value.startsWith('- '))
      return at(line.value, 'A list cannot start on the line of its key. Move the item to the next line.')
    if (/^["']/.test(value))
      return at(error.start, 'There is text after the closing quote. Put the whole value inside the quotes.')
    const cause = code === 'BLOCK_AS_IMPLICIT_KEY' ? 'holds a colon and a space' : `starts with ${value[0]}`
    return at(line.value, `This value ${cause}, which YAML takes for syntax. Quote it.`, quoting(line))
  }
  if (code === 'MULTILINE_IMPLICIT_KEY' || message.startsWith('Implicit map keys')) {
    const colon = line.content + (/^[\w./-]+:(?=\S)/.exec(text.slice(line.content, line.end))?.[0].length ?? 0)
    if (colon > line.content) {
      return at(
        line.content,
        'A key needs a space after its colon.',
        fixFrom(draft, 'Insert the space', [{ start: colon, end: colon, text: ' ' }]),
      )
    }
    if (line.value === line.content) {
      return at(
        line.content,
        'This line is not a field. Give it a colon after its key, or start it with # if it is a comment.',
      )
    }
  }
  if (code === 'BLOCK_IN_FLOW') return at(error.start, 'A comma is missing between two entries in brackets.')
  const misplaced =
    code === 'BAD_INDENT' || /implicit|without - indicator/i.test(message) || error.start <= line.content
  if (!misplaced) return at(error.start, `${message}.`)
  return at(
    line.content,
    'The indentation of this line does not fit the lines above. The fields of one map, and the dashes of one list, must start in the same column.',
  )
}
