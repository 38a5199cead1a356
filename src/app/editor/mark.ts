import { useSelection } from '../state/selection.ts'
import { fileOf, modelOf, rangeIn } from './models.ts'
import { monaco, type Editor, type Model } from './monaco.ts'

/** Highlights the lines of the selected step, field or finding, and tells the panes where the cursor is put. */
export function showMark(editor: Editor): () => void {
  let drawn: { readonly model: Model; readonly ids: string[] } | undefined

  function draw(): void {
    if (drawn?.model.isDisposed() === false) drawn.model.deltaDecorations(drawn.ids, [])
    drawn = undefined
    const { mark } = useSelection.getState()
    const model = mark && modelOf(mark.range.file)
    if (mark === undefined || model === undefined) return
    const range = rangeIn(model, mark.range)
    const options = { isWholeLine: true, className: 'marked-line', linesDecorationsClassName: 'marked-edge' }
    drawn = { model, ids: model.deltaDecorations([], [{ range, options }]) }
    if (!mark.reveal || editor.getModel() !== model) return
    // A long block is shown from its start.
    editor.revealLinesInCenterIfOutsideViewport(
      range.startLineNumber,
      Math.min(range.endLineNumber, range.startLineNumber + 8),
    )
    if (!mark.focus) return
    editor.setPosition(range.getStartPosition())
    // On a narrow screen the editor comes into view only with the next paint.
    requestAnimationFrame(() => editor.focus())
  }

  draw()
  const unsubscribe = useSelection.subscribe(({ mark }, previous) => mark !== previous.mark && draw())
  const moves = editor.onDidChangeCursorPosition(({ position, reason }) => {
    const model = editor.getModel()
    const file = fileOf(model)
    if (reason !== monaco.editor.CursorChangeReason.Explicit || file === undefined) return
    useSelection.setState({ cursor: { file, offset: model!.getOffsetAt(position) } })
  })
  return () => {
    unsubscribe()
    moves.dispose()
  }
}
