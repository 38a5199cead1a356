import { reportFault, useRun } from '../state/run.ts'
import { useSelection } from '../state/selection.ts'
import { goToStep } from '../steps/navigation.ts'
import { remote } from '../worker/remote.ts'
import { currentModels } from './models.ts'
import { monaco, type Editor, type Model } from './monaco.ts'
import type * as queries from './queries.ts'

const editorQueries = remote<typeof queries>('editor')

/** For each model, the step behind each of its decorations. */
const shown = new WeakMap<Model, Map<string, number>>()

function decoration(model: Model, { source, verdict, text }: queries.Note): monaco.editor.IModelDeltaDecoration {
  const line = model.getPositionAt(source.start).lineNumber
  const end = model.getLineMaxColumn(line)
  return {
    range: new monaco.Range(line, end, line, end),
    options: {
      showIfCollapsed: true,
      after: {
        content: `  ${text.replace(/\s+/g, ' ')}`,
        inlineClassName: `verdict verdict-${verdict}`,
        cursorStops: monaco.editor.InjectedTextCursorStops.Left,
      },
    },
  }
}

async function refresh(): Promise<void> {
  if (useRun.getState().stale) return
  const { step, resource } = useSelection.getState()
  const verdicts = await editorQueries.ask('notes', { step, resource })
  if (verdicts === undefined || useRun.getState().stale) return
  for (const [file, model] of currentModels()) {
    const own = verdicts.filter(({ source }) => source.file === file)
    const ids = model.deltaDecorations(
      [...(shown.get(model)?.keys() ?? [])],
      own.map((verdict) => decoration(model, verdict)),
    )
    shown.set(model, new Map(ids.map((id, index) => [id, own[index]!.step])))
  }
}

function follow(editor: Editor, { element, position }: monaco.editor.IMouseTarget): void {
  const model = editor.getModel()
  if (!element?.classList.contains('verdict') || model === null || position === null || useRun.getState().stale) return
  const [step] = model.getLineDecorations(position.lineNumber).flatMap(({ id }) => shown.get(model)?.get(id) ?? [])
  if (step !== undefined) void goToStep(step)
}

/** Writes each patch's verdict and each template action's value beside it, as of the selected step. A click on one goes to its step. */
export function showVerdicts(editor: Editor): () => void {
  const update = (): void => void refresh().catch(reportFault)
  update()
  const stopRuns = useRun.subscribe(update)
  const stopSteps = useSelection.subscribe(({ step, resource }, previous) => {
    if (step !== previous.step || resource !== previous.resource) update()
  })
  const clicks = editor.onMouseUp(({ target }) => follow(editor, target))
  return () => {
    stopRuns()
    stopSteps()
    clicks.dispose()
  }
}
