import { undoLast } from '../state/propose.ts'
import type { Editor } from './monaco.ts'

/** After a button has edited the text, the focus is not in the editor. The key for undo works all the same. */
export function undoFromAnywhere(editor: Editor): () => void {
  function press(event: KeyboardEvent): void {
    if (event.key.toLowerCase() !== 'z' || !(event.ctrlKey || event.metaKey) || event.shiftKey || event.altKey) return
    if ((event.target as Element).closest('input:not([type=range], [type=checkbox]), textarea, dialog, .monaco-editor'))
      return
    event.preventDefault()
    editor.focus()
    if (!undoLast()) editor.trigger('keyboard', 'undo', null)
  }
  addEventListener('keydown', press)
  return () => removeEventListener('keydown', press)
}
