import { excessIn, TOO_MANY_TOKENS } from '../kube/yaml/limits.ts'
import type { Diagnostic } from '../trace/diagnostic.ts'
import type { SourceRange } from '../trace/source.ts'
import { ROLES, type Document, type File } from './workspace.ts'

// Why a workspace is not read at all.

/** How many characters the files of a workspace may hold between them. */
export const MAX_CHARACTERS = 4_000_000
const MAX_FILES = 5000
const MAX_DOCUMENTS = 10_000

function pastLimit(message: string, source: SourceRange): Diagnostic {
  return { code: 'limit', severity: 'error', message, source }
}

function problemOf(file: File | undefined): string | undefined {
  if (typeof file?.name !== 'string' || typeof file.text !== 'string') return 'needs a name and a text, both strings'
  return file.role === undefined || ROLES.includes(file.role) ? undefined : `has a role other than ${ROLES.join(', ')}`
}

/** A caller of the library may pass anything. */
export function refuseShape(files: readonly File[]): Diagnostic | undefined {
  const invalid = (message: string): Diagnostic => ({ code: 'invalid-input', severity: 'error', message })
  if (!Array.isArray(files)) return invalid('Give a list of files, each { name, text }.')
  const index = files.findIndex(problemOf)
  return index < 0 ? undefined : invalid(`files[${index}] ${problemOf(files[index])}.`)
}

export function refuseSize(files: readonly File[]): Diagnostic | undefined {
  const at = ({ name }: File, start: number): SourceRange => ({ file: name, start, end: start })
  const extra = files[MAX_FILES]
  if (extra !== undefined)
    return pastLimit(`With this file there are more than ${MAX_FILES} files, the limit.`, at(extra, 0))
  let size = 0
  const last = files.find(({ text }) => (size += text.length) > MAX_CHARACTERS)
  if (last !== undefined) {
    const source = at(last, MAX_CHARACTERS - (size - last.text.length))
    return pastLimit(`Here the workspace grows past ${MAX_CHARACTERS} characters, the limit.`, source)
  }
  const excess = excessIn(files.map(({ text }) => text))
  return excess && pastLimit(TOO_MANY_TOKENS, at(files[excess.index]!, excess.offset))
}

export function refuseCount(documents: readonly Pick<Document, 'source'>[]): Diagnostic | undefined {
  const extra = documents[MAX_DOCUMENTS]
  return (
    extra && pastLimit(`With this object there are more than ${MAX_DOCUMENTS} objects, the limit.`, extra.source.range)
  )
}
