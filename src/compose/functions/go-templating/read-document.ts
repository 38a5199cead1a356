import { cached } from '../../../go/cached.ts'
import { readTrees, type YamlDocument } from '../../../kube/yaml/reader.ts'
import type { OutputRange } from '../../../trace/kinds/templates.ts'
import type { Trace } from '../../../trace/step.ts'
import { firstDocument } from './first-document.ts'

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

function readFirst(text: string): Reading {
  const tree = firstDocument(text)
  const { documents, diagnostics } = readTrees('', text, [tree])
  const error = diagnostics.find(({ severity }) => severity === 'error')
  const repeatedKeys = diagnostics
    .filter(({ code }) => code === 'yaml-duplicate-key')
    .map(({ source }) => source ?? START)
  return {
    document: documents[0],
    error: error && { message: error.message, range: error.source ?? START },
    repeatedKeys,
    ignored: tree.ignored,
  }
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
  return readFirst(text)
}

/** Most documents come out the same in every round, so a run reads each text once. */
const readings = new WeakMap<Trace, Map<string, Reading>>()

/** The first YAML document of a text. */
export function readDocument(text: string, run: Trace): Reading {
  const known = cached(readings, run, () => new Map())
  return cached(known, text, read)
}
