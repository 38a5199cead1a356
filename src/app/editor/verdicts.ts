import { cached } from '../../go/cached.ts'
import type { Where } from '../resources/queries.ts'
import { reportFault, useRun } from '../state/run.ts'
import { useSelection } from '../state/selection.ts'
import { goToStep } from '../steps/navigation.ts'
import { currentModels } from './models.ts'
import { monaco, type Editor, type Model } from './monaco.ts'
import type { Note } from './queries.ts'
import { editorQueries } from './remote.ts'

type Decoration = monaco.editor.IModelDeltaDecoration

/** A verdict up to this long goes to the next row whole, when its line leaves it no room. */
const LONGEST_UNBROKEN = 40

/** For each model, its decorations by id. */
const shown = new WeakMap<Model, Map<string, Decoration>>()

function decoration(model: Model, { source, verdict, text, step }: Note): Decoration {
  const line = model.getPositionAt(source.start).lineNumber
  const end = model.getLineMaxColumn(line)
  return {
    range: new monaco.Range(line, end, line, end),
    options: {
      showIfCollapsed: true,
      after: {
        content: `\u00a0 ${text.replace(/\s+/g, text.length > LONGEST_UNBROKEN ? ' ' : '\u00a0')}`,
        inlineClassName: `verdict verdict-${verdict} of-step-${step}`,
        cursorStops: monaco.editor.InjectedTextCursorStops.Left,
      },
    },
  }
}

function keyOf(range: monaco.IRange | null, { options: { after } }: Decoration): string {
  return `${range?.startLineNumber} ${range?.startColumn} ${range?.endLineNumber} ${range?.endColumn} ${after?.inlineClassName} ${after?.content}`
}

/** Monaco wraps and paints a line anew whenever its decoration is replaced, so those that still hold are left alone. */
function draw(model: Model, decorations: readonly Decoration[]): void {
  const drawn = cached(shown, model, () => new Map())
  const missing = new Map(decorations.map((each) => [keyOf(each.range, each), each]))
  const outdated: string[] = []
  for (const [id, each] of drawn) if (!missing.delete(keyOf(model.getDecorationRange(id), each))) outdated.push(id)
  for (const id of outdated) drawn.delete(id)
  const added = [...missing.values()]
  model.deltaDecorations(outdated, added).forEach((id, index) => drawn.set(id, added[index]!))
}

function topOfCursor(editor: Editor): number {
  return editor.getTopForLineNumber(editor.getPosition()?.lineNumber ?? 1)
}

function selected(): Where {
  const { step, resource } = useSelection.getState()
  return { step, resource }
}

async function refresh(editor: Editor): Promise<void> {
  if (useRun.getState().stale) return
  const verdicts = await editorQueries.ask('notes', selected())
  if (verdicts === undefined || useRun.getState().stale) return
  const cursorTop = topOfCursor(editor)
  for (const [file, model] of currentModels()) {
    const decorations = verdicts.filter(({ source }) => source.file === file).map((note) => decoration(model, note))
    draw(model, decorations)
  }
  // Verdicts that wrap come and go with each key, and the line that is being typed should stay where it is.
  if (editor.hasTextFocus()) editor.setScrollTop(editor.getScrollTop() + topOfCursor(editor) - cursorTop)
}

function follow({ event, target: { element } }: monaco.editor.IEditorMouseEvent): void {
  const step = /\bof-step-(\d+)/.exec(element?.className ?? '')?.[1]
  if (step !== undefined && event.leftButton && !useRun.getState().stale) void goToStep(Number(step))
}

/** Writes each patch's verdict and each template action's value beside it, as of the selected step. A click on one goes to its step. */
export function showVerdicts(editor: Editor): () => void {
  const update = (): void => void refresh(editor).catch(reportFault)
  update()
  const withdraw = editorQueries.expect('notes', selected)
  const stopRuns = useRun.subscribe(update)
  const stopSteps = useSelection.subscribe(({ step, resource }, previous) => {
    if (step !== previous.step || resource !== previous.resource) update()
  })
  // Monaco captures the pointer once it is down, so only this event has the verdict as its target.
  const clicks = editor.onMouseDown(follow)
  return () => {
    withdraw()
    stopRuns()
    stopSteps()
    clicks.dispose()
  }
}
