import { readBase64 } from '../../../go/base64.ts'
import { fromBytes } from '../../../go/bytes.ts'
import type { TemplateNote } from '../../../trace/kinds/templates.ts'
import { showValue } from '../../../trace/wording.ts'
import { absenceOf, firstAbsent, type Absence } from './absence.ts'
import { editAction, nameField, pipeInto, textOf, type PrintedField, type Remark, type Rendering } from './rendering.ts'

/** Whether the noted text is still in the field, perhaps in base64. */
function shows({ value }: PrintedField, { text }: TemplateNote): boolean {
  return typeof value === 'string' && (value.includes(text) || fromBytes(readBase64(value).bytes).includes(text))
}

function noValue(field: PrintedField, note: TemplateNote, rendering: Rendering): Remark {
  const absent = firstAbsent(rendering.step.detail.data, note.fields)
  const { why, mayCome, rewrite, fix }: Absence = absent
    ? absenceOf(rendering, absent)
    : { why: `${note.code} has no value.`, mayCome: false }
  const advice = rewrite || fix ? '' : ' Give it a default, or leave the field out with {{ with }}.'
  return {
    code: 'template-no-value',
    severity: mayCome ? 'info' : 'warning',
    message: `The text ${note.text} is printed into ${nameField(field)}. ${why}${advice}`,
    source: note.source,
    fix: rewrite ? editAction(note, `Write ${rewrite[1].trim()}`, ...rewrite) : fix,
  }
}

function misprint(field: PrintedField, note: TemplateNote, rendering: Rendering): Remark | undefined {
  const { kind, text, source } = note
  const lead = `${nameField(field)} is ${showValue(field.value)}`
  if (kind === 'no-value') return noValue(field, note, rendering)
  if (kind === 'exponent') {
    const message = `${lead}: Go prints a float64 from a million up as ${text}. Pass the number through int64 first.`
    return { code: 'template-exponent', severity: 'warning', message, source }
  }
  if (kind !== 'bad-verb') return undefined
  const advice = /MISSING|EXTRA|NOVERB|BAD/.test(text)
    ? 'Give printf one argument for each verb'
    : 'The verb %v prints any type'
  return {
    code: 'template-bad-format',
    severity: 'warning',
    message: `${lead}: printf reports a mistake as ${text}. ${advice}.`,
    source,
  }
}

/** Text that Go prints in place of a value, where it reaches a document. */
export function* misprints(rendering: Rendering): Iterable<Remark> {
  for (const field of rendering.fields) {
    for (const note of field.actions.flatMap(({ action }) => action.notes)) {
      const remark = shows(field, note) ? misprint(field, note, rendering) : undefined
      if (remark !== undefined) yield remark
    }
  }
}

/** A list or map printed in Go's own notation, which is not YAML. */
export function* bareCollections(rendering: Rendering): Iterable<Remark> {
  for (const field of rendering.fields) {
    for (const span of field.actions) {
      const text = textOf(rendering, span)
      const garbled =
        span.action.goType.startsWith('map[') || (span.action.goType.startsWith('[]') && /\s|map\[/.test(text))
      if (!garbled || typeof field.value !== 'string') continue
      const isWhole =
        /[:-] $/.test(textOf(rendering, { start: span.start - 2, end: span.start })) && field.range.end <= span.end
      yield {
        code: 'template-bare-collection',
        severity: 'warning',
        message: `${nameField(field)} is the one string ${showValue(field.value)}: a list or map is printed in Go's notation. Add | toJson.`,
        source: span.source,
        fix: isWhole ? pipeInto(span.action, 'toJson') : undefined,
      }
    }
  }
}
