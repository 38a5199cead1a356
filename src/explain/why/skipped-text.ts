import type { Path } from '../../go/path.ts'
import type { Place } from '../../trace/place.ts'
import { childrenOfKind, enclosing, type Step } from '../../trace/step.ts'
import { pathOf } from '../rules/patches/finding.ts'
import type { Link } from './link.ts'
import type { Absences } from './missing.ts'
import { branchLink } from './templates.ts'

/** The blocks of an XR's templates that never ran, where `wanted` accepts their text. */
function skippedBlocks(
  absences: Absences,
  desired: Place,
  wanted: (text: string, action: Step<'action'>, template: Step<'template'>) => boolean,
): Link[] {
  const { inquiry } = absences
  const texts = new Map(inquiry.run.workspace.files.map(({ name, text }) => [name, text]))
  return inquiry.steps(inquiry.current(desired.ref), 'template').flatMap((template) => {
    if (template.parent?.kind === 'function' && template.parent.detail.superseded) return []
    const told = new Set<unknown>()
    return childrenOfKind(template, 'action').flatMap((action) => {
      const { skipped, source, kind } = action.detail
      if (skipped === undefined || told.has(source)) return []
      if (!wanted(texts.get(skipped.file)?.slice(skipped.start, skipped.end) ?? '', action, template)) return []
      told.add(source)
      const title = kind === 'range' ? 'The loop had nothing to go over' : 'The template passed over a block'
      return deepened(absences, branchLink(action, title, template, inquiry.tracer))
    })
  })
}

/** Whether an action ran while the document for a resource, or with no name for the XR, was being printed. */
function isWithinDocument(name: string | undefined, action: Step, { detail }: Step<'template'>): boolean {
  return detail.documents.some(({ place, start, end }) => {
    if (place?.store !== 'desired' || place.resource !== name) return false
    const spans = detail.spansIn({ start, end })
    const following = detail.spansIn({ start: end, end: end + 1 })[0]
    return spans[0]!.step < action.id && action.id <= (following?.step ?? Infinity)
  })
}

/** A template's condition, with the reasons for the fields that it did not find. */
function deepened(absences: Absences, link: Link): Link {
  if (link.kind === 'absent' && link.field !== undefined) return absences.of(link.field)
  if (link.kind === 'absent' && link.field === undefined) return unobserved(absences, link)
  const isOwn = link.kind === 'condition' || (link.kind === 'action' && link.field === undefined)
  return isOwn ? { ...link, causes: link.causes.map((cause) => deepened(absences, cause)) } : link
}

function unobserved(absences: Absences, link: Link): Link {
  const [root, group, name] = pathOf(link.detail?.slice(1) ?? '')
  const xr = enclosing(link.step, 'reconcile')?.subject?.ref
  const member =
    xr && root === 'observed' && group === 'resources' ? absences.inquiry.composedAs(xr, String(name)) : undefined
  return member ? { ...link, causes: [absences.unready(member)] } : link
}

/** The blocks that did not run and that hold a field's key, in the document of a desired resource or of the XR. */
export function blocksFor(absences: Absences, desired: Place, path: Path): Link[] {
  const key = `${path.findLast((segment) => typeof segment === 'string')}:`
  return skippedBlocks(absences, desired, (text, action, template) => {
    const holdsStatus = desired.resource === undefined && text.includes('status:')
    return text.includes(key) && (holdsStatus || isWithinDocument(desired.resource, action, template))
  })
}

/** The blocks that did not run and that hold fields of a desired resource, or for the XR whole resources too. */
export function blocksIn(absences: Absences, desired: Place): Link[] {
  return skippedBlocks(absences, desired, (text, action, template) =>
    /setResourceNameAnnotation|composition-resource-name/.test(text)
      ? desired.resource === undefined
      : /\w:/.test(text) && isWithinDocument(desired.resource, action, template),
  )
}
