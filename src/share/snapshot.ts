import type { StepAnchor } from '../explain/anchor.ts'
import { listAt, mapAt, stringAt, valueAt, type Path } from '../go/path.ts'
import type { Value } from '../go/value.ts'
import { ROLES, type File } from '../workspace/workspace.ts'

/** A link, a stored workspace or an import that cannot be opened or made. Its message names the cause. */
export class ShareError extends Error {}

/** How many files a link or an import may bring. */
export const MAX_FILES = 500

/** The built-in lesson or example that a workspace began as, whose text is shown beside it. */
export interface Guide {
  readonly kind: 'lesson' | 'example'
  readonly id: string
  /** The part of an example's story that is shown, counted from 1. */
  readonly beat?: number | undefined
}

/** What is in view. Whatever is left out takes the page's default. */
export interface View {
  readonly file?: string | undefined
  readonly pane?: string | undefined
  /** The tab within that pane. */
  readonly tab?: string | undefined
  /** The tab of the panel under the results, and the place in the text that it speaks of. */
  readonly details?: string | undefined
  readonly cursor?: { readonly file: string; readonly offset: number } | undefined
  /** The tab within the selected step. */
  readonly stepTab?: string | undefined
  /** The id of the selected resource. */
  readonly resource?: string | undefined
  /** Without it, the end of the run. */
  readonly step?: StepAnchor | undefined
  readonly field?: { readonly store: string; readonly path: Path } | undefined
  readonly guide?: Guide | undefined
}

/** A workspace as links and local storage hold it. */
export interface Snapshot {
  readonly name: string
  readonly files: readonly File[]
  readonly view: View
}

/** Checks parsed JSON. Damaged files are an error, while a damaged view is only dropped. */
export function readSnapshot(json: Value): Snapshot {
  const files = listAt(json, 'files').map((file): File => {
    const [name, text] = [stringAt(file, 'name'), stringAt(file, 'text')]
    if (name === undefined || text === undefined) throw new ShareError('A file of this workspace is damaged.')
    const role = ROLES.find((known) => known === stringAt(file, 'role'))
    return role === undefined ? { name, text } : { name, text, role }
  })
  if (files.length === 0) throw new ShareError('This workspace holds no files.')
  return { name: stringAt(json, 'name') ?? 'Untitled', files, view: readView(mapAt(json, 'view')) }
}

/** `readSnapshot` for what comes from someone else. */
export function readShared(json: Value): Snapshot {
  if (listAt(json, 'files').length <= MAX_FILES) return readSnapshot(json)
  throw new ShareError(`This workspace has more than ${MAX_FILES} files, the limit.`)
}

/** Undefined for text that is not JSON. */
export function parsedJson(json: string): Value | undefined {
  try {
    return JSON.parse(json) as Value
  } catch {
    return undefined
  }
}

export function numberAt(json: Value | undefined, ...path: Path): number | undefined {
  const value = valueAt(json, path)
  return typeof value === 'number' ? value : undefined
}

function readView(json: Value | undefined): View {
  const names = ['file', 'pane', 'tab', 'details', 'stepTab', 'resource']
  const [file, pane, tab, details, stepTab, resource] = names.map((key) => stringAt(json, key))
  const store = stringAt(json, 'field', 'store')
  const path = listAt(json, 'field', 'path').filter((part) => typeof part === 'string' || typeof part === 'number')
  const [step, guide] = [readAnchor(mapAt(json, 'step')), readGuide(mapAt(json, 'guide'))]
  const offset = numberAt(json, 'cursor', 'offset')
  const cursor = offset === undefined ? undefined : { file: stringAt(json, 'cursor', 'file') ?? '', offset }
  return {
    file,
    pane,
    tab,
    details,
    cursor,
    stepTab,
    resource,
    step,
    field: store ? { store, path } : undefined,
    guide,
  }
}

function readGuide(json: Value | undefined): Guide | undefined {
  const [kind, id] = [stringAt(json, 'kind'), stringAt(json, 'id')]
  if (id === undefined || (kind !== 'lesson' && kind !== 'example')) return undefined
  return { kind, id, beat: numberAt(json, 'beat') }
}

function readAnchor(json: Value | undefined): StepAnchor | undefined {
  const [kind, title, subject] = ['kind', 'title', 'subject'].map((key) => stringAt(json, key))
  const round = numberAt(json, 'round')
  if (round === undefined || kind === undefined || title === undefined) return undefined
  const file = stringAt(json, 'source', 'file')
  const [start = 0, end = 0] = ['start', 'end'].map((key) => numberAt(json, 'source', key))
  const source = file === undefined ? undefined : { file, start, end }
  return { round, subject, kind, title, source, repeat: numberAt(json, 'repeat') }
}
