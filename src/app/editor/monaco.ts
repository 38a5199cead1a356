import * as monaco from 'monaco-editor/editor'
import EditorWorker from 'monaco-editor/editor/editor.worker.js?worker'
import 'monaco-editor/features/register.all'
import 'monaco-editor/languages/definitions/yaml/register'
import { useTheme, type Theme } from '../state/theme.ts'
import { GRAMMAR } from './grammar.ts'

self.MonacoEnvironment = { getWorker: (): Worker => new EditorWorker() }
monaco.languages.setMonarchTokensProvider('yaml', GRAMMAR)

interface Palette {
  readonly surface: string
  readonly text: string
  readonly muted: string
  readonly key: string
  readonly literal: string
  readonly action: string
  readonly call: string
  readonly line: string
}

/** Monaco cannot read CSS variables, so these repeat the page's colours. */
const PALETTES: Readonly<Record<Theme, Palette>> = {
  light: {
    surface: '#ffffff',
    text: '#1d2329',
    muted: '#59636e',
    key: '#0d6b64',
    literal: '#7b3fb3',
    action: '#0b57b0',
    call: '#9a4a00',
    line: '#f4f5f6',
  },
  dark: {
    surface: '#1b1f23',
    text: '#dde3e9',
    muted: '#9ba6b1',
    key: '#5ed3c5',
    literal: '#cfa8f5',
    action: '#86bdff',
    call: '#f0b577',
    line: '#22272c',
  },
}

for (const [theme, { surface, text, muted, key, literal, action, call, line }] of Object.entries(PALETTES)) {
  const colours = { '': text, string: text, type: key, comment: muted, number: literal, keyword: literal, action, call }
  monaco.editor.defineTheme(`patchbay-${theme}`, {
    base: theme === 'dark' ? 'vs-dark' : 'vs',
    inherit: false,
    rules: Object.entries(colours).map(([token, foreground]) => ({ token, foreground })),
    colors: {
      'editor.background': surface,
      'editor.foreground': text,
      ...Object.fromEntries([1, 2, 3, 4, 5, 6].map((depth) => [`editorBracketHighlight.foreground${depth}`, text])),
      'editorWhitespace.foreground': `${muted}38`,
      'editor.lineHighlightBackground': line,
      'editorLineNumber.foreground': muted,
      'editorLineNumber.dimmedForeground': muted,
      'editorLineNumber.activeForeground': text,
    },
  })
}

const applyTheme = (): void => monaco.editor.setTheme(`patchbay-${useTheme.getState().theme}`)
applyTheme()
useTheme.subscribe(applyTheme)

export { monaco }
export type Editor = monaco.editor.IStandaloneCodeEditor
export type Model = monaco.editor.ITextModel

/** Connects one feature to the editor, and gives the function that disconnects it. */
export type Feature = (editor: Editor) => () => void
