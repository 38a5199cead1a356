import type { Step } from '../../trace/step.ts'
import type { Inquiry } from './inquiry.ts'
import type { Link } from './link.ts'
import { actionsOf, branchLink } from './templates.ts'

/** The blocks of a reconcile's templates that never ran, where `wanted` accepts their text. */
export function skippedBlocks(
  inquiry: Inquiry,
  reconcile: Step | undefined,
  wanted: (text: string, action: Step<'action'>, template: Step<'template'>) => boolean,
): Link[] {
  const texts = new Map(inquiry.run.workspace.files.map(({ name, text }) => [name, text]))
  return inquiry.steps(reconcile, 'template').flatMap((template) => {
    if (template.parent?.kind === 'function' && template.parent.detail.superseded) return []
    const told = new Set<unknown>()
    return actionsOf(template).flatMap((action) => {
      const { skipped, source, kind } = action.detail
      if (skipped === undefined || told.has(source)) return []
      if (!wanted(texts.get(skipped.file)?.slice(skipped.start, skipped.end) ?? '', action, template)) return []
      told.add(source)
      const title = kind === 'range' ? 'The loop had nothing to go over' : 'The template passed over a block'
      return branchLink(action, title, template, inquiry.tracer)
    })
  })
}

/** Whether an action ran while the document for a resource, or with no name for the XR, was being printed. */
export function isWithinDocument(name: string | undefined, action: Step, { detail }: Step<'template'>): boolean {
  return detail.documents.some(({ place, start, end }) => {
    if (place?.store !== 'desired' || place.resource !== name) return false
    const spans = detail.spansIn({ start, end })
    const following = detail.spansIn({ start: end, end: end + 1 })[0]
    return spans[0]!.step < action.id && action.id <= (following?.step ?? Infinity)
  })
}

/** Whether some text of a template holds a document of its own. */
export function holdsResource(text: string): boolean {
  return /setResourceNameAnnotation|composition-resource-name/.test(text)
}
