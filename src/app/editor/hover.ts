import { assistant } from '../assist/remote.ts'
import { placeOf } from './models.ts'
import { monaco } from './monaco.ts'

/** Monaco takes only Markdown, and a description or a value is the user's text. */
function asText(text: string): monaco.IMarkdownString {
  return {
    value: text
      .trim()
      .replace(/\s+/g, ' ')
      .replace(/[!-/:-@[-`{-~]/g, '\\$&'),
  }
}

export const hoverProvider: monaco.languages.HoverProvider = {
  async provideHover(model, position) {
    const found = await assistant.call('hover', placeOf(model, position))
    if (found === undefined) return undefined
    const { lineNumber, column } = position
    return {
      range: new monaco.Range(lineNumber, column - found.back, lineNumber, column + found.ahead),
      contents: [
        { value: `**${asText(found.title).value}**` },
        { value: found.paragraphs.map((paragraph) => asText(paragraph).value).join('\n\n') },
      ],
    }
  },
}

export const signatureProvider: monaco.languages.SignatureHelpProvider = {
  signatureHelpTriggerCharacters: [' '],
  async provideSignatureHelp(model, position) {
    const found = await assistant.call('signature', placeOf(model, position))
    if (found === undefined) return undefined
    const { name, parameters, active, about } = found
    const label = `${name}(${parameters.join(', ')})`
    const signature = { label, documentation: about, parameters: parameters.map((text) => ({ label: text })) }
    return { value: { signatures: [signature], activeSignature: 0, activeParameter: active }, dispose: () => undefined }
  },
}
