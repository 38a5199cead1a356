import type { TextEdit } from '../../trace/diagnostic.ts'

export interface TextFile {
  readonly name: string
  readonly text: string
}

/** The files after edits that do not overlap. An edit to a file that is not there makes it. */
export function applyEdits<F extends TextFile>(files: readonly F[], edits: readonly TextEdit[]): (F | TextFile)[] {
  const names = new Set(edits.map(({ range }) => range.file))
  const added = [...names].filter((name) => !files.some((file) => file.name === name))
  return [...files, ...added.map((name) => ({ name, text: '' }))].map((file) => {
    if (!names.has(file.name)) return file
    let [text, from] = ['', 0]
    const own = edits.filter(({ range }) => range.file === file.name)
    for (const { range, text: added } of own.sort((a, b) => a.range.start - b.range.start)) {
      text += file.text.slice(from, range.start) + added
      from = range.end
    }
    return { ...file, text: text + file.text.slice(from) }
  })
}
