import { FIRST_EXAMPLE } from '../../lessons/first-example.ts'
import { listNames } from '../../trace/wording.ts'
import type { File } from '../../workspace/workspace.ts'
import { freeName } from '../sharing/workspaces.ts'
import { setText, useFiles } from '../state/files.ts'
import { undoably } from '../state/propose.ts'
import type { Editor } from './monaco.ts'

/** Whether the text is about some other kind of XR than the first example's. */
function isForeign(text: string): boolean {
  return /\bkind\b/.test(text) && !(text.includes('example.org') && /\bNetwork\b/.test(text))
}

function isUntouched({ name, text }: File): boolean {
  return FIRST_EXAMPLE.files.some((file) => file.name === name && file.text === text)
}

/**
 * Pasting one's own work over a file of the first example empties its other files, which would only fail beside it.
 * Their tabs stay, for the next paste, and undoing the paste fills them again.
 */
export function clearExampleOnPaste(editor: Editor): () => void {
  const pastes = editor.onDidPaste(() => {
    const { files, active, name } = useFiles.getState()
    const leftovers = files.filter(isUntouched).map((file) => file.name)
    const isOverExample = FIRST_EXAMPLE.files.some((file) => file.name === active)
    if (leftovers.length === 0 || !isOverExample || !isForeign(editor.getValue())) return
    undoably(() => leftovers.forEach((file) => setText(file, '')), `Emptied the example’s ${listNames(leftovers)}.`)
    if (name.startsWith(FIRST_EXAMPLE.name)) useFiles.setState({ name: freeName('Untitled') })
  })
  const undos = editor.onDidChangeModelContent(({ isUndoing }) => {
    const { files, active } = useFiles.getState()
    if (!isUndoing || !isUntouched({ name: active, text: editor.getValue() })) return
    const emptied = FIRST_EXAMPLE.files.filter(
      ({ name }) => name !== active && files.some((file) => file.name === name && file.text === ''),
    )
    // The editor is still in its undo, and the store may not have heard of it.
    queueMicrotask(() => emptied.forEach(({ name, text }) => setText(name, text)))
  })
  return () => {
    pastes.dispose()
    undos.dispose()
  }
}
