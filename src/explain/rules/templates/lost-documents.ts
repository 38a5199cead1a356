import { NAME_ANNOTATION } from '../../../compose/functions/go-templating/annotations.ts'
import { readBase64 } from '../../../go/base64.ts'
import { groupBy } from '../../../go/group-by.ts'
import { mapAt, spellPath, valueAt } from '../../../go/path.ts'
import { jsonEqual } from '../../../go/value.ts'
import { nameOf, typeOf } from '../../../kube/object.ts'
import type { RenderedDocument } from '../../../trace/kinds/templates.ts'
import { outputRangeOf } from '../../../trace/output.ts'
import { showValue } from '../../../trace/wording.ts'
import { nameField, pipeInto, soleAction, textOf, type Remark, type Rendering } from './rendering.ts'

const NAME_PATH = ['metadata', 'annotations', NAME_ANNOTATION]

function describe({ value }: RenderedDocument): string {
  return [typeOf(value).kind, nameOf(value)].filter(Boolean).join(' ')
}

export function* duplicateNames({ step: { detail } }: Rendering): Iterable<Remark> {
  for (const [name, documents] of groupBy(detail.documents, ({ place }) => place?.resource)) {
    if (name === undefined || documents.length < 2) continue
    const last = documents.at(-1)!
    yield {
      code: 'template-duplicate-name',
      severity: 'warning',
      message: `${documents.length} documents have the resource name ${name}, and only the last (${describe(last)}) survives. Give each its own name, built from a stable value and not from the loop's index.`,
      source: detail.sourceOf(outputRangeOf(last, NAME_PATH)),
    }
  }
}

export function* repeatedKeys(rendering: Rendering): Iterable<Remark> {
  const { documents, sourceOf } = rendering.step.detail
  for (const document of documents) {
    const restart = document.repeatedKeys.find((range) =>
      /^\n(apiVersion|kind)$/.test(textOf(rendering, { ...range, start: range.start - 1 })),
    )
    if (restart !== undefined) {
      const message = `A new resource starts here with no --- line before it, so its fields replace those of the one before, and only the last (${describe(document)}) survives.`
      yield { code: 'template-missing-separator', severity: 'warning', message, source: sourceOf(restart) }
      continue
    }
    for (const range of document.repeatedKeys) {
      const message = `The key ${textOf(rendering, range)} is printed twice in one map of the ${describe(document)}. This value wins, and the earlier one is lost.`
      yield { code: 'template-repeated-key', severity: 'warning', message, source: sourceOf(range) }
    }
  }
}

export function* ignoredText(rendering: Rendering): Iterable<Remark> {
  const { documents, sourceOf } = rendering.step.detail
  for (const document of documents) {
    if (document.ignored === undefined) continue
    const message = `The line ${showValue(textOf(rendering, document.ignored))} is printed with less indentation than the start of the ${describe(document)}, so it and the rest of that document are silently dropped.`
    yield { code: 'template-ignored-text', severity: 'warning', message, source: sourceOf(document.ignored) }
  }
}

const OUTSIDE_STATUS = /^(spec|metadata\.(labels|annotations))\b(?!.*gotemplating\.fn\.crossplane\.io)/

/** A document of the XR's own kind gives only its status. A field that merely repeats the XR's loses nothing. */
export function* outsideStatus({ fields, step: { detail } }: Rendering): Iterable<Remark> {
  const xr = mapAt(detail.data, 'observed', 'composite', 'resource')
  const lost = fields.find(
    ({ document, path, value }) =>
      document.value.kind === xr?.kind &&
      valueAt(document.value, NAME_PATH) === undefined &&
      OUTSIDE_STATUS.test(spellPath(path)) &&
      !jsonEqual(valueAt(xr, path), value),
  )
  if (lost === undefined) return
  yield {
    code: 'write-outside-status',
    severity: 'warning',
    message: `This prints ${spellPath(lost.path)} of the XR, and the write is discarded: a function can change only the XR's status. Put the value under status, or give the document a resource name to compose another XR.`,
    source: detail.sourceOf(lost.range),
  }
}

/** The function decodes connection details, and hides the error. */
export function* plainConnectionDetails(rendering: Rendering): Iterable<Remark> {
  for (const field of rendering.fields) {
    const { document, path, value, range } = field
    if (path[0] !== 'data' || typeof value !== 'string' || typeOf(document.value).kind !== 'CompositeConnectionDetails')
      continue
    if (value.includes('<no value>') || readBase64(value).illegalAt === undefined) continue
    const sole = soleAction(field)
    yield {
      code: 'template-not-base64',
      severity: 'warning',
      message: `${nameField(field)} is ${showValue(value, 24)}, which is not base64, so the Secret gets an empty or garbled value. Pass it through b64enc.`,
      source: rendering.step.detail.sourceOf(range),
      fix: sole && !sole.action.code.includes('quote') ? pipeInto(sole.action, 'b64enc') : undefined,
    }
  }
}
