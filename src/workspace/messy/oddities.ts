import { isMap } from '../../go/value.ts'
import { typeOf } from '../../kube/object.ts'
import { outline } from '../../kube/yaml/outline.ts'
import type { YamlDocument } from '../../kube/yaml/reader.ts'
import { inStyle } from '../../kube/yaml/write-scalar.ts'
import type { Diagnostic } from '../../trace/diagnostic.ts'
import { fixFrom, rangeIn, splicesAt, type Draft } from './draft.ts'

const HELM_ACTION =
  /\{\{[^{}\n]{0,200}(?:\.(?:Values|Release|Chart|Capabilities|Files)\b|include "[\w-]+\.(?:fullname|name|labels)")/
const CURLY = /^([“„‘])(.*)[”“’"']\s*(?:#.*)?$/
const PARTS_OF_OBJECTS = [
  'metadata',
  'spec',
  'status',
  'pipeline',
  'resources',
  'patches',
  'base',
  'transforms',
  'forProvider',
]

/** For a file that is not YAML: whether it is a Helm chart's template. */
export function findHelm(draft: Draft): Diagnostic | undefined {
  const action = HELM_ACTION.exec(draft.text)
  if (action === null) return undefined
  return {
    code: 'paste-helm-template',
    severity: 'error',
    message:
      "This is a Helm chart's template, which is not YAML until Helm has filled it in. Run helm template on the chart, and paste its output.",
    source: rangeIn(draft, action.index, action.index + action[0].length),
  }
}

/** Curly quotes are ordinary letters to YAML, so they stay in the value, as they would in a cluster. */
export function findCurlyQuotes(draft: Draft): Diagnostic[] {
  const splices = [...outline(draft.text)].flatMap(({ value: start, end }) => {
    const written = draft.text.slice(start, end)
    const [, opener, inner] = CURLY.exec(written) ?? []
    if (inner !== undefined) {
      const text = inStyle(inner, opener === '‘' || inner.includes('\\') ? 'single' : 'double')
      return [{ start, end: start + inner.length + 2, text }]
    }
    if (!/^[[{]/.test(written) || !/[[{,:] *[“‘]/.test(written)) return []
    return [{ start, end, text: written.replace(/[“”]/g, '"').replace(/[‘’]/g, "'") }]
  })
  return splices.slice(0, 1).map(({ start, end }) => ({
    code: 'paste-curly-quotes',
    severity: 'warning',
    message: `Curly quotes are not quotes to YAML, so they become part of the value${splices.length > 1 ? `, here and on ${splices.length - 1} more of the lines below` : ''}. Use straight ones.`,
    source: rangeIn(draft, start, end),
    fix: fixFrom(draft, 'Straighten the quotes', splices),
  }))
}

/** Spaces of no width are letters to YAML too. Only those in a key or at the ends of a plain value are surely strays. */
export function findInvisible(draft: Draft): Diagnostic[] {
  const { text } = draft
  const splices = [...outline(text)].flatMap(({ content, value, end }) =>
    splicesAt(text.slice(content, end), /[\u200b\u2060]+/g, () => '')
      .map((splice) => ({ ...splice, start: content + splice.start, end: content + splice.end }))
      .filter((splice) => splice.start <= value || splice.end === end),
  )
  return splices.slice(0, 1).map(({ start, end }) => ({
    code: 'paste-invisible-characters',
    severity: 'warning',
    message:
      'There is a space of no width here, as text copied from a web page may have. It cannot be seen, and it is part of the key or the value.',
    source: rangeIn(draft, start, end),
    fix: fixFrom(draft, 'Remove the invisible characters', splices),
  }))
}

/** Why a document is no Kubernetes object, unless it could be a pipeline context. */
export function explainStray({ value, source }: YamlDocument): Diagnostic | undefined {
  const warn = (message: string): Diagnostic => ({
    code: 'not-an-object',
    severity: 'warning',
    message,
    source: source.range,
  })
  if (!isMap(value)) return warn('This is not a Kubernetes object, so it is left out.')
  const missing = Object.entries(typeOf(value)).flatMap(([field, text]) => (text === '' ? [field] : []))
  const couldBeContext = missing.length === 2 && !PARTS_OF_OBJECTS.some((key) => key in value)
  if (missing.length === 0 || couldBeContext) return undefined
  return warn(`This has no ${missing.join(' or ')}, so it is left out. Paste the whole object, from its apiVersion on.`)
}
