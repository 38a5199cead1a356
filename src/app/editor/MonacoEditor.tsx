import { useLayoutEffect, useRef, type KeyboardEvent, type ReactNode } from 'react'
import { useRun } from '../state/run.ts'
import { handedOver } from './hand-over.ts'
import { clearExampleOnPaste } from './leftovers.ts'
import { offerHelp } from './help.ts'
import { offerJump } from './jump.ts'
import { showMark } from './mark.ts'
import { showFindings } from './markers.ts'
import { modelOf, syncModels } from './models.ts'
import { monaco, type Editor, type Feature } from './monaco.ts'
import { undoFromAnywhere } from './undo.ts'
import { showVerdicts } from './verdicts.ts'

const FEATURES: readonly Feature[] = [
  syncModels,
  showFindings,
  offerHelp,
  showVerdicts,
  showMark,
  offerJump,
  undoFromAnywhere,
  clearExampleOnPaste,
]

const OPTIONS: monaco.editor.IStandaloneEditorConstructionOptions = {
  model: null,
  automaticLayout: true,
  fontFamily: getComputedStyle(document.documentElement).getPropertyValue('--mono'),
  fontSize: 12,
  lineHeight: 19,
  lineNumbersMinChars: 4,
  minimap: { enabled: false, showRegionSectionHeaders: false, showMarkSectionHeaders: false },
  stickyScroll: { enabled: false },
  padding: { top: 6, bottom: 6 },
  scrollBeyondLastLine: false,
  scrollbar: { verticalScrollbarSize: 10, horizontalScrollbarSize: 10, useShadows: false },
  // Verdicts follow their lines, and would be out of sight on a long one.
  wordWrap: 'on',
  wrappingIndent: 'indent',
  wordWrapBreakAfterCharacters: ' \t',
  wordWrapBreakBeforeCharacters: '',
  // Monaco draws its guides on the wrong rows below a verdict that wraps, so dots show the indentation.
  guides: { indentation: false },
  renderWhitespace: 'boundary',
  // The default overlay measures every dot's position on each paint. The style sheet draws them instead.
  experimentalWhitespaceRendering: 'off',
  fixedOverflowWidgets: true,
  detectIndentation: false,
  occurrencesHighlight: 'off',
  links: false,
  colorDecorators: false,
  quickSuggestions: { other: 'on', strings: 'on', comments: 'off' },
  wordBasedSuggestions: 'off',
  // After a word that is already whole, Enter starts a new line.
  acceptSuggestionOnEnter: 'smart',
  suggest: { insertMode: 'replace', matchOnWordStartOnly: true },
  placeholder: 'Paste an XR or claim, a Composition and perhaps an XRD, in any order.',
}

function resumeTyping(editor: Editor): void {
  const caret = handedOver()
  const model = caret && modelOf(caret.file)
  if (caret === undefined || model !== editor.getModel()) return
  editor.setPosition(model!.getPositionAt(caret.offset))
  editor.revealPositionInCenterIfOutsideViewport(editor.getPosition()!)
  editor.focus()
}

/** The findings open below the editor while one types, and must not cover the line. */
function keepCursorInView(editor: Editor): void {
  let before = editor.getLayoutInfo().height
  editor.onDidLayoutChange(({ height }) => {
    const cursor = editor.hasTextFocus() ? editor.getPosition() : null
    const top = cursor && editor.getScrolledVisiblePosition(cursor)?.top
    if (cursor && top && top > 0 && top < before && height < before) editor.revealPosition(cursor)
    before = height
  })
}

export default function MonacoEditor(): ReactNode {
  const box = useRef<HTMLDivElement>(null)
  const end = useRef<HTMLSpanElement>(null)
  const stale = useRun((state) => state.stale)
  useLayoutEffect(() => {
    const editor = monaco.editor.create(box.current!, OPTIONS)
    // Tab indents, so the keyboard needs another way out.
    const nothingToClose = '!suggestWidgetVisible && !findWidgetVisible && !editorHasSelection && !editorHoverVisible'
    editor.addCommand(
      monaco.KeyCode.Escape,
      () => box.current!.focus(),
      `${nothingToClose} && !inSnippetMode && !codeActionMenuVisible && !parameterHintsVisible`,
    )
    keepCursorInView(editor)
    const disconnects = FEATURES.map((connect) => connect(editor))
    resumeTyping(editor)
    return (): void => {
      for (const disconnect of disconnects.toReversed()) disconnect()
      editor.dispose()
    }
  }, [])

  /** Escape leaves the focus on the box, from where Tab goes on past the editor, and Enter goes back in. */
  function pass(event: KeyboardEvent): void {
    if (event.target !== box.current) return
    if (event.key === 'Tab' && !event.shiftKey) end.current!.focus()
    if (event.key !== 'Enter') return
    event.preventDefault()
    monaco.editor.getEditors()[0]?.focus()
  }

  return (
    <>
      <div
        className="monaco-box"
        ref={box}
        role="group"
        aria-label="Editor"
        tabIndex={-1}
        data-broken={stale}
        onKeyDown={pass}
      />
      <span ref={end} tabIndex={-1} />
    </>
  )
}
