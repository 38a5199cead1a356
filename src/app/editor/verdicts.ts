import { reportFault, useRun } from '../state/run.ts'
import { useSelection } from '../state/selection.ts'
import { goToStep } from '../steps/navigation.ts'
import { currentModels } from './models.ts'
import { monaco, type Editor, type Model } from './monaco.ts'
import type { Note } from './queries.ts'
import { editorQueries } from './remote.ts'

/** A verdict up to this long goes to the next row whole, when its line leaves it no room. */
const LONGEST_UNBROKEN = 40

/** The ids of each model's decorations. */
const shown = new WeakMap<Model, string[]>()

function decoration(model: Model, { source, verdict, text, step }: Note): monaco.editor.IModelDeltaDecoration {
  const line = model.getPositionAt(source.start).lineNumber
  const end = model.getLineMaxColumn(line)
  return {
    range: new monaco.Range(line, end, line, end),
    options: {
      showIfCollapsed: true,
      after: {
        content: `  ${text.replace(/\s+/g, text.length > LONGEST_UNBROKEN ? ' ' : '\u00a0')}`,
        inlineClassName: `verdict verdict-${verdict} of-step-${step}`,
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
    const decorations = verdicts.filter(({ source }) => source.file === file).map((note) => decoration(model, note))
    shown.set(model, model.deltaDecorations(shown.get(model) ?? [], decorations))
  }
}

function follow({ event, target: { element } }: monaco.editor.IEditorMouseEvent): void {
  const step = /\bof-step-(\d+)/.exec(element?.className ?? '')?.[1]
  if (step !== undefined && event.leftButton && !useRun.getState().stale) void goToStep(Number(step))
}

/** Writes each patch's verdict and each template action's value beside it, as of the selected step. A click on one goes to its step. */
export function showVerdicts(editor: Editor): () => void {
  const update = (): void => void refresh().catch(reportFault)
  update()
  const stopRuns = useRun.subscribe(update)
  const stopSteps = useSelection.subscribe(({ step, resource }, previous) => {
    if (step !== previous.step || resource !== previous.resource) update()
  })
  // Monaco captures the pointer once it is down, so only this event has the verdict as its target.
  const clicks = editor.onMouseDown(follow)
  return () => {
    stopRuns()
    stopSteps()
    clicks.dispose()
  }
}
