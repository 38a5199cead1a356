import { cached } from '../../../go/cached.ts'
import { readYaml } from '../../../kube/yaml/read.ts'
import type { YamlDocument } from '../../../kube/yaml/reader.ts'
import type { OutputRange } from '../../../trace/kinds/templates.ts'
import type { Trace } from '../../../trace/step.ts'

/** Its ranges count from the start of the text that was read. */
export interface Reading {
  /** Undefined for a blank or broken text. */
  readonly document?: YamlDocument | undefined
  readonly error?: { readonly message: string; readonly range: OutputRange } | undefined
  readonly repeatedKeys: readonly OutputRange[]
  /** The first line of what Go never reads. */
  readonly ignored?: OutputRange | undefined
}

const UNREADABLE = /[^\t\n\r -~\u0085\u00a0-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/u
const START = { start: 0, end: 0 }

function readWhole(text: string): Reading {
  const { documents, diagnostics } = readYaml('', text)
  const error = diagnostics.find(({ severity }) => severity === 'error')
  const repeatedKeys = diagnostics
    .filter(({ code }) => code === 'yaml-duplicate-key')
    .map(({ source }) => source ?? START)
  return {
    document: documents[0],
    error: error && { message: error.message, range: error.source ?? START },
    repeatedKeys,
  }
}

/** Go's reader ends a document, silently, at a line that is indented less than the document's first. */
function readUpToDedent(text: string): Reading | undefined {
  let margin: number | undefined
  for (const { 0: line, 1: indent = '', index } of text.matchAll(/^( *)[^\s#].*/gm)) {
    margin ??= indent.length
    if (indent.length >= margin) continue
    const reading = readWhole(text.slice(0, index))
    if (reading.error === undefined)
      return { ...reading, ignored: { start: index + indent.length, end: index + line.length } }
    return undefined
  }
  return undefined
}

function read(whole: string): Reading {
  const text = whole.split(/^\.\.\.(?!\S)/m, 1)[0]!
  const start = text.search(UNREADABLE)
  if (start >= 0) {
    return {
      error: { message: 'control characters and binary data are not allowed', range: { start, end: start + 1 } },
      repeatedKeys: [],
    }
  }
  const reading = readWhole(text)
  return (reading.error && readUpToDedent(text)) ?? reading
}

/** Most documents come out the same in every round, so a run reads each text once. */
const readings = new WeakMap<Trace, Map<string, Reading>>()

/** The first YAML document of a text. */
export function readDocument(text: string, run: Trace): Reading {
  const known = cached(readings, run, () => new Map())
  return cached(known, text, read)
}
