import { isNumeric } from '../../../go/value.ts'
import { typeOf } from '../../../kube/object.ts'
import { BOOLEAN_WORD } from '../../../kube/yaml/scalars.ts'
import type { Severity } from '../../../trace/diagnostic.ts'
import { nameField, quoteFix, soleAction, textOf, type PrintedField, type Remark, type Rendering } from './rendering.ts'

/** What happens to a field that Kubernetes wants as a string. */
function consequenceOf({ document, path }: PrintedField): string | undefined {
  const { apiVersion, kind } = typeOf(document.value)
  const [top, second] = path
  if (top === 'metadata' && second === 'labels')
    return 'One label that is not a string drops all the labels that the template gives this resource.'
  if (top === 'metadata' && second === 'name') return 'A name that is not a string is replaced by a generated one.'
  if (path.length !== 2 || (top !== 'data' && top !== 'stringData')) return undefined
  if (kind === 'CompositeConnectionDetails') return 'One value that is not a string drops all these connection details.'
  return apiVersion === 'v1' ? `The API server refuses a ${kind} whose values are not strings.` : undefined
}

/** How likely it is that a change of spelling was not meant. Undefined when the value reads back as it was printed. */
function lossOf(field: PrintedField, text: string): Severity | undefined {
  const { value, path, actions } = field
  const key = String(path.at(-1))
  const fromText = actions.some(({ action }) => action.goType === 'string') && soleAction(field) !== undefined
  if (typeof value === 'boolean')
    return BOOLEAN_WORD.test(text) ? (fromText || text === 'NO' ? 'warning' : 'info') : undefined
  if (!isNumeric(value) || /mode$/i.test(key)) return undefined
  // 1.0 is as good a number as 1, unless it is a version.
  if (/^\d+\.\d*0$/.test(text)) return /version$/i.test(key) ? 'warning' : undefined
  return /^(0\d+|\d+e\d+)$/i.test(text) ? 'warning' : undefined
}

/** Words and digits that were printed without quotes, and that YAML reads as something else. */
export function* retyped(rendering: Rendering): Iterable<Remark> {
  if (rendering.step.outcome === 'failed') return
  for (const field of rendering.fields) {
    const { value, range, actions } = field
    if (typeof value !== 'boolean' && !isNumeric(value)) continue
    const text = textOf(rendering, range)
    // What `toYaml` or `toJson` printed has the type that its value had.
    if (actions.some(({ start, end }) => start < range.start || end > range.end)) continue
    const consequence = consequenceOf(field)
    const severity = consequence === undefined ? lossOf(field, text) : 'warning'
    if (severity === undefined) continue
    const read = `${text} is printed without quotes, so ${nameField(field)} is the ${typeof value === 'boolean' ? 'boolean' : 'number'} ${value}.`
    const advice = `For the text, ${soleAction(field) ? 'add | quote' : 'put it in quotes'}.`
    const message = [read, consequence, advice].filter(Boolean).join(' ')
    yield {
      code: 'template-retyped',
      severity,
      message,
      source: rendering.step.detail.sourceOf(range),
      fix: quoteFix(rendering, field),
    }
  }
}
