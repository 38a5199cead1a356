import type { SourceRange } from '../../trace/source.ts'
import type { Asked } from '../assist/queries.ts'
import { setText, useFiles } from '../state/files.ts'
import { useRun } from '../state/run.ts'
import { monaco, type Editor, type Model } from './monaco.ts'

interface Entry {
  readonly model: Model
  /** The model's text, as the store last had it. */
  text: string
  view: monaco.editor.ICodeEditorViewState | null
}

const entries = new Map<string, Entry>()

export function modelOf(file: string): Model | undefined {
  return entries.get(file)?.model
}

export function fileOf(model: Model | null): string | undefined {
  return [...entries].find(([, entry]) => entry.model === model)?.[0]
}

/** The files whose text is still what the engine last read, so that its ranges hold. */
export function currentModels(): [file: string, model: Model][] {
  return useRun.getState().files.flatMap(({ name, text }) => {
    const entry = entries.get(name)
    return entry?.text === text ? [[name, entry.model] as [string, Model]] : []
  })
}

export function rangeIn(model: Model, { start, end }: Pick<SourceRange, 'start' | 'end'>): monaco.Range {
  return monaco.Range.fromPositions(model.getPositionAt(start), model.getPositionAt(end))
}

/** A position in a model as the worker takes it, with the files as they are now. */
export function placeOf(model: Model, position: monaco.IPosition): Asked {
  const { files, opened } = useFiles.getState()
  return { files, opened, file: fileOf(model) ?? '', offset: model.getOffsetAt(position) }
}

function open(name: string, text: string): void {
  const model = monaco.editor.createModel(text, 'yaml')
  model.setEOL(monaco.editor.EndOfLineSequence.LF)
  model.updateOptions({ tabSize: 2, indentSize: 2, insertSpaces: true })
  const entry: Entry = { model, text, view: null }
  model.onDidChangeContent(() => {
    entry.text = model.getValue()
    setText(name, entry.text)
  })
  entries.set(name, entry)
}

/** Changes only the stretch that differs, as one step that undo takes back. */
function rewrite({ model, text: old }: Entry, text: string): void {
  const shorter = Math.min(old.length, text.length)
  let [head, tail] = [0, 0]
  while (head < shorter && old[head] === text[head]) head++
  while (tail < shorter - head && old.at(-1 - tail) === text.at(-1 - tail)) tail++
  // Whole lines, so that a surrogate pair is never cut.
  const start = head === 0 ? 0 : old.lastIndexOf('\n', head - 1) + 1
  while (tail > 0 && old.at(-tail) !== '\n') tail--
  const range = rangeIn(model, { start, end: old.length - tail })
  model.pushStackElement()
  model.pushEditOperations(null, [{ range, text: text.slice(start, text.length - tail) }], () => null)
  model.pushStackElement()
}

function close(name: string): void {
  entries.get(name)?.model.dispose()
  entries.delete(name)
}

/** Keeps a model for each file, with its own undo history and scroll position, and shows the active one. */
export function syncModels(editor: Editor): () => void {
  let { opened } = useFiles.getState()
  function sync(): void {
    const { files, active, opened: now } = useFiles.getState()
    for (const name of entries.keys()) if (now !== opened || !files.some((file) => file.name === name)) close(name)
    opened = now
    for (const { name, text } of files) {
      const entry = entries.get(name)
      if (entry === undefined) open(name, text)
      else if (entry.text !== text) rewrite(entry, text)
    }
    const [shown, wanted] = [entries.get(fileOf(editor.getModel()) ?? ''), entries.get(active)!]
    if (shown === wanted) return
    if (shown !== undefined) shown.view = editor.saveViewState()
    editor.setModel(wanted.model)
    editor.restoreViewState(wanted.view)
    editor.updateOptions({ ariaLabel: `${active}. Escape leaves the editor.` })
    // A new file or workspace is there to be pasted into. Arrow keys that pass over its tab keep their place.
    if (wanted.text === '' && !document.activeElement?.matches('[role=tab]'))
      requestAnimationFrame(() => editor.focus())
  }
  sync()
  const unsubscribe = useFiles.subscribe(sync)
  return () => {
    unsubscribe()
    for (const name of entries.keys()) close(name)
  }
}
