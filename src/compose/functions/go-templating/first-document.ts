import { parseStream } from '../../../kube/yaml/parse.ts'
import { STRAY_TAB, strayTab } from '../../../kube/yaml/stray-tab.ts'
import type { ParsedDocument } from '../../../kube/yaml/tree.ts'
import type { OutputRange } from '../../../trace/kinds/templates.ts'

export interface FirstDocument extends ParsedDocument {
  /** The first line of what Go never reads. */
  readonly ignored?: OutputRange
}

function parse(text: string): ParsedDocument {
  const [first = { contents: null, error: undefined }, second] = parseStream(text)
  const start = first.error ? undefined : strayTab(second ? text.split(/\n---\s/, 1)[0]! : text, first.contents)
  if (start === undefined) return first
  return { contents: null, error: { code: 'TAB_AS_INDENT', message: STRAY_TAB, start, end: start + 1 } }
}

/** Go's reader ends a document, silently, at a line that is indented less than the document's first. */
function parseUpToDedent(text: string): FirstDocument | undefined {
  let margin: number | undefined
  for (const { 0: line, 1: indent = '', index } of text.matchAll(/^( *)[^\s#].*/gm)) {
    margin ??= indent.length
    if (indent.length >= margin) continue
    const document = parse(text.slice(0, index))
    const ignored = { start: index + indent.length, end: index + line.length }
    return document.error ? undefined : { ...document, ignored }
  }
  return undefined
}

/** The syntax tree that Go's YAML reader takes from a text, for a template's output or for `fromYaml`. */
export function firstDocument(text: string): FirstDocument {
  const document = parse(text)
  return (document.error && parseUpToDedent(text)) ?? document
}
