import type { Completion, Suggestion } from '../../assist/answers.ts'
import { assistant } from '../assist/remote.ts'
import { placeOf } from './models.ts'
import { monaco } from './monaco.ts'

const { CompletionItemKind, CompletionItemInsertTextRule, CompletionTriggerKind } = monaco.languages

const ICONS: Readonly<Record<Suggestion['kind'], monaco.languages.CompletionItemKind>> = {
  field: CompletionItemKind.Field,
  value: CompletionItemKind.EnumMember,
  kind: CompletionItemKind.Class,
  function: CompletionItemKind.Function,
  keyword: CompletionItemKind.Keyword,
  variable: CompletionItemKind.Variable,
}

const SUGGEST_AGAIN = { id: 'editor.action.triggerSuggest', title: 'Suggest' }

/** A space opens the list only where something has to follow: after a key, a dash or a pipe. */
const AWAITS_MORE = /(?::|^\s*-|\S \|) $/

function itemsOf(
  { back, ahead, suggestions }: Completion,
  position: monaco.Position,
): monaco.languages.CompletionItem[] {
  const { lineNumber, column } = position
  const between = (from: number, to: number): monaco.Range =>
    new monaco.Range(lineNumber, column - from, lineNumber, column - to)
  return suggestions.map(({ label, kind, detail, about, text = label, continues, lead }, index) => ({
    label: { label, description: detail },
    kind: ICONS[kind],
    documentation: about,
    insertText: text,
    insertTextRules: CompletionItemInsertTextRule.KeepWhitespace,
    range: { insert: between(back, 0), replace: between(back, -ahead) },
    sortText: String(index).padStart(5, '0'),
    additionalTextEdits: lead && [{ range: between(lead.from, lead.to), text: lead.text }],
    command: continues ? SUGGEST_AGAIN : undefined,
  }))
}

export const completionProvider: monaco.languages.CompletionItemProvider = {
  triggerCharacters: ['.', '[', '$', '"', ' '],
  async provideCompletionItems(model, position, { triggerKind, triggerCharacter }) {
    const line = model.getLineContent(position.lineNumber).slice(0, position.column - 1)
    const bySpace = triggerKind === CompletionTriggerKind.TriggerCharacter && triggerCharacter === ' '
    if (bySpace && !AWAITS_MORE.test(line)) return undefined
    const found = await assistant.call('complete', placeOf(model, position))
    return found && { suggestions: itemsOf(found, position) }
  },
}
