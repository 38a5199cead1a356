import { spellPath, type Path } from '../../../go/path.ts'
import { typeOf } from '../../../kube/object.ts'
import type { Diagnostic, Fix } from '../../../trace/diagnostic.ts'
import type { ActionSite, OutputRange, OutputSpan, RenderedDocument } from '../../../trace/kinds/templates.ts'
import { leavesOf, outputRangeOf, type Leaf } from '../../../trace/output.ts'
import { childrenOfKind, type Step } from '../../../trace/step.ts'
import type { Run } from '../../rule.ts'
import { finalCalls, lastReconciles } from '../pipeline/last-reconciles.ts'

/** One execution of a template, as a rule sees it. */
export interface Rendering {
  readonly run: Run
  readonly step: Step<'template'>
  /** Every scalar of every document. */
  readonly fields: readonly PrintedField[]
}

export interface PrintedField extends Leaf {
  readonly document: RenderedDocument
  /** Its text in the output, with any quotes. */
  readonly range: OutputRange
  /** The actions that printed some of it. */
  readonly actions: readonly ActionSpan[]
}

export type ActionSpan = OutputSpan & { readonly action: NonNullable<OutputSpan['action']> }

/** A finding before it is tied to its step. */
export type Remark = Omit<Diagnostic, 'step'>
export type TemplateRule = (rendering: Rendering) => Iterable<Remark>

export function isActionSpan(span: OutputSpan): span is ActionSpan {
  return span.action !== undefined
}

/** The executions in each XR's last reconcile. What was wrong only before it has resolved itself. */
export function lastRenderings(run: Run): Rendering[] {
  const steps = lastReconciles(run.trace)
    .flatMap(finalCalls)
    .flatMap((call) => childrenOfKind(call, 'template'))
  return steps.map((step) => {
    const fields = step.detail.documents.flatMap((document) =>
      leavesOf(document.value).map(({ path, value }) => {
        const range = outputRangeOf(document, path)
        return { path, value, document, range, actions: step.detail.spansIn(range).filter(isActionSpan) }
      }),
    )
    return { run, step, fields }
  })
}

export function textOf({ step }: Pick<Rendering, 'step'>, { start, end }: OutputRange): string {
  return step.detail.output.slice(start, end)
}

/** Such as "spec.forProvider.name of queue". */
export function nameField({ document, path }: Pick<PrintedField, 'document' | 'path'>): string {
  return `${spellPath(path)} of ${document.place?.resource ?? `the ${typeOf(document.value).kind}`}`
}

/** A field of the request as a template spells it, as far as dots can. */
export function spellField(path: Path): string {
  return path.map((key) => (typeof key === 'string' && /^[\w-]+$/.test(key) ? `.${key}` : `[${key}]`)).join('') || '.'
}

/** Replaces the first match in an action, when the action stands in the file just as the template has it. */
export function editAction(
  { source, code }: ActionSite,
  title: string,
  pattern: RegExp | string,
  text: string,
): Fix | undefined {
  const edited = code.replace(pattern, text)
  const verbatim = source.end - source.start === code.length && !code.includes('\n')
  return verbatim && edited !== code ? { title, edits: [{ range: source, text: edited }] } : undefined
}

/** Adds a last stage to an action's pipeline. */
export function pipeInto(action: ActionSite, name: string): Fix | undefined {
  return editAction(action, `Add | ${name}`, /( -| )?\}\}$/, ` | ${name}$&`)
}

/** The one action that printed a whole field, with nothing round it. */
export function soleAction({ actions, range }: Pick<PrintedField, 'actions' | 'range'>): ActionSpan | undefined {
  const [span] = actions
  return actions.length === 1 && span!.start === range.start && span!.end === range.end ? span : undefined
}

/** Makes a field a string: by quoting its one action or its literal text. */
export function quoteFix(
  rendering: Pick<Rendering, 'step'>,
  field: Pick<PrintedField, 'actions' | 'range'>,
): Fix | undefined {
  const sole = soleAction(field)
  if (sole !== undefined || field.actions.length > 0) return sole && pipeInto(sole.action, 'quote')
  const [range, text] = [rendering.step.detail.sourceOf(field.range), textOf(rendering, field.range)]
  const verbatim = text !== '' && range.end - range.start === text.length
  return verbatim ? { title: 'Put it in quotes', edits: [{ range, text: `"${text}"` }] } : undefined
}
