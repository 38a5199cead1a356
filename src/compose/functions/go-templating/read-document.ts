import { readYaml, type YamlDocument } from '../../../kube/yaml/read.ts'
import type { OutputRange } from '../../../trace/kinds/templates.ts'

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

/** Most documents come out the same in every round, so each text is read once. */
const readings = new Map<string, Reading>()
const MAX_KEPT_CHARACTERS = 1_000_000
let keptCharacters = 0

/** The first YAML document of a text. */
export function readDocument(text: string): Reading {
  let reading = readings.get(text)
  if (reading !== undefined) return reading
  if (keptCharacters > MAX_KEPT_CHARACTERS) readings.clear()
  keptCharacters = (readings.size === 0 ? 0 : keptCharacters) + text.length
  readings.set(text, (reading = read(text)))
  return reading
}
