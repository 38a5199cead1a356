import type { Field } from '../kube/yaml/field.ts'
import type { SourceRange } from '../trace/source.ts'
import { showValue } from '../trace/wording.ts'
import type { File } from '../workspace/workspace.ts'

/** An edit that names its place by the text there, which must occur exactly once in all the files. */
export interface Change {
  readonly find: string
  readonly replace: string
}

function occurrences(files: readonly File[], wanted: string): SourceRange[] {
  return files.flatMap(({ name, text }) => {
    const start = text.indexOf(wanted)
    const starts = start < 0 ? [] : [...new Set([start, text.lastIndexOf(wanted)])]
    return starts.map((at) => ({ file: name, start: at, end: at + wanted.length }))
  })
}

/** Undefined when the text is absent, or there more than once. */
export function placeOf(files: readonly File[], text: string): SourceRange | undefined {
  const [first, second] = occurrences(files, text)
  return second === undefined ? first : undefined
}

/** The files after each change in turn. Undefined when one has no place. */
export function withChanges(files: readonly File[], [change, ...rest]: readonly Change[]): readonly File[] | undefined {
  if (change === undefined) return files
  const place = placeOf(files, change.find)
  if (place === undefined) return undefined
  const edited = (text: string): string => text.slice(0, place.start) + change.replace + text.slice(place.end)
  return withChanges(
    files.map((file) => (file.name === place.file ? { ...file, text: edited(file.text) } : file)),
    rest,
  )
}

/** The changes that take these back. */
export function undoing(changes: readonly Change[]): Change[] {
  return changes.map(({ find, replace }) => ({ find: replace, replace: find })).reverse()
}

/** Changes, with the files that they give. */
export interface Variant {
  readonly changes: readonly Change[]
  readonly files: readonly File[]
}

/** Text that names a place in the files. */
export function readPlace(field: Field, files: readonly File[]): string | undefined {
  const text = field.text()
  if (text === undefined || placeOf(files, text) !== undefined) return text
  const fault = occurrences(files, text).length === 0 ? 'is in none of the files' : 'is in the files more than once'
  return field.fail(`${showValue(text)} ${fault}. Write text that occurs once, with its indentation.`)
}

export function readVariant(field: Field, start: readonly File[]): Variant {
  let files = start
  const changes = field.list('a change', (item) => {
    if (item.map(['find', 'replace']) === undefined) return undefined
    const [find, replace] = [readPlace(item.at('find'), files), item.at('replace').text()]
    if (find === undefined || replace === undefined) return undefined
    files = withChanges(files, [{ find, replace }])!
    return { find, replace }
  })
  return { changes, files }
}
