import type { Diagnostic, Severity } from '../../trace/diagnostic.ts'
import type { SourceRange } from '../../trace/source.ts'
import { editFiles } from '../state/files.ts'
import { useRun } from '../state/run.ts'
import { currentModels, rangeIn } from './models.ts'
import { monaco, type Model } from './monaco.ts'

const FIX_COMMAND = 'patchbay.fix'

const SEVERITIES: Readonly<Record<Severity, monaco.MarkerSeverity>> = {
  error: monaco.MarkerSeverity.Error,
  warning: monaco.MarkerSeverity.Warning,
  info: monaco.MarkerSeverity.Hint,
}

/** A finding about a whole block underlines only its first line. */
function underlined(model: Model, source: SourceRange): monaco.Range {
  const range = rangeIn(model, source)
  const line = range.startLineNumber
  return range.endLineNumber === line ? range : range.setEndPosition(line, model.getLineMaxColumn(line))
}

function diagnosticsIn(file: string): (Diagnostic & { source: SourceRange })[] {
  return useRun
    .getState()
    .diagnostics.flatMap(({ source, ...rest }) => (source?.file === file ? { ...rest, source } : []))
}

function mark(): void {
  for (const [file, model] of currentModels()) {
    const markers = diagnosticsIn(file).map(({ code, severity, message, source }): monaco.editor.IMarkerData => {
      const range = underlined(model, source).toJSON()
      return { ...range, code, message, severity: SEVERITIES[severity] }
    })
    monaco.editor.setModelMarkers(model, 'patchbay', markers)
  }
}

function provideCodeActions(model: Model, range: monaco.Range): monaco.languages.CodeActionList {
  const file = currentModels().find(([, current]) => current === model)?.[0]
  const actions = diagnosticsIn(file ?? '').flatMap(({ source, fix }) => {
    const line = model.getPositionAt(source.start).lineNumber
    if (fix === undefined || line < range.startLineNumber || line > range.endLineNumber) return []
    return {
      title: fix.title,
      kind: 'quickfix',
      command: { id: FIX_COMMAND, title: fix.title, arguments: [fix.edits] },
    }
  })
  return { actions, dispose: () => undefined }
}

/** Underlines each finding at its line, and offers its fix there. */
export function showFindings(): () => void {
  mark()
  const unsubscribe = useRun.subscribe(mark)
  const command = monaco.editor.registerCommand(FIX_COMMAND, (_services, edits) => editFiles(edits))
  const provider = monaco.languages.registerCodeActionProvider('*', { provideCodeActions })
  return () => {
    unsubscribe()
    command.dispose()
    provider.dispose()
  }
}
