import { notify } from '../state/notices.ts'
import { reportFault, useRun } from '../state/run.ts'
import { useSelection } from '../state/selection.ts'
import { goToStep } from '../steps/navigation.ts'
import { fileOf } from './models.ts'
import { monaco, type Editor } from './monaco.ts'
import { editorQueries } from './remote.ts'

async function jump(editor: Editor): Promise<void> {
  const [model, lineNumber] = [editor.getModel(), editor.getPosition()?.lineNumber]
  const file = fileOf(model)
  if (model === null || file === undefined || lineNumber === undefined) return
  if (useRun.getState().stale) return notify({ tone: 'done', text: 'The text has an error, so no step has run it.' })
  const start = model.getOffsetAt({ lineNumber, column: model.getLineFirstNonWhitespaceColumn(lineNumber) })
  const end = model.getOffsetAt({ lineNumber, column: model.getLineMaxColumn(lineNumber) })
  const { step, resource } = useSelection.getState()
  const found = await editorQueries.ask('stepOn', { line: { file, start, end }, step, resource })
  if (found === null) notify({ tone: 'done', text: `No step ran line ${lineNumber}.` })
  else if (found !== undefined) await goToStep(found)
}

/** A key and a context-menu item that select the step of the cursor's line. */
export function offerJump(editor: Editor): () => void {
  const action = editor.addAction({
    id: 'patchbay.go-to-step',
    label: 'Go to Step',
    keybindings: [monaco.KeyMod.CtrlCmd | monaco.KeyCode.Enter],
    contextMenuGroupId: 'navigation',
    run: () => jump(editor).catch(reportFault),
  })
  return () => action.dispose()
}
