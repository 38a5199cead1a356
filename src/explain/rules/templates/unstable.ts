import { valueAt } from '../../../go/path.ts'
import type { TemplateNote } from '../../../trace/kinds/templates.ts'
import { nameField, type PrintedField, type Remark, type Rendering } from './rendering.ts'

const CAUSES: Partial<Record<TemplateNote['kind'], (name: string) => string>> = {
  random: (name) => `${name} gives a new value on every call`,
  placeholder: (name) => `${name} gives a new value on every call`,
  clock: (name) => `${name} reads the clock`,
  order: (name) => `${name} gives a map's entries in a random order`,
}

function adviceFor({ kind }: TemplateNote): string {
  if (kind === 'order') return 'Pass the list through sortAlpha.'
  return "Read the value back from the observed resource once it exists, or derive it from the XR's uid."
}

/** With one reconcile, a template that looks for something not yet observed may well keep the value from then on. */
function mayKeepValue({ run, step }: Rendering): boolean {
  if (run.mode === 'simulate') return false
  const fields = step.children.flatMap((child) => (child.kind === 'action' ? child.detail.fields : []))
  const looksBack = fields.filter(
    (field) => field[1] === 'resources' || field[3] === 'status' || field[2] === 'connectionDetails',
  )
  return looksBack.some((field) => valueAt(step.detail.data, field) === undefined)
}

function effectOn(field: PrintedField): string | undefined {
  const { path, document } = field
  // Crossplane keeps the name of a resource that exists, and the context is made anew in each reconcile.
  if (document.place?.store === 'context' || (path[0] === 'metadata' && /^(generateName|name)$/.test(String(path[1]))))
    return undefined
  if (String(path.at(-1)).endsWith('/composition-resource-name'))
    return 'a cluster would delete this resource and create another on every reconcile'
  return `a cluster would rewrite ${nameField(field)} on every reconcile`
}

/** Values that are fixed here, and that a cluster would keep changing. */
export function* unstable(rendering: Rendering): Iterable<Remark> {
  let severity: Remark['severity'] | undefined
  for (const field of rendering.fields) {
    for (const note of field.actions.flatMap(({ action }) => action.notes)) {
      const { kind, text: name, source } = note
      if (kind === 'placeholder') {
        const message = `Patchbay does not run ${name}, so ${nameField(field)} holds a placeholder.`
        yield { code: 'template-placeholder', severity: 'info', message, source }
      }
      const [cause, effect] = [CAUSES[kind]?.(name), effectOn(field)]
      if (cause === undefined || effect === undefined || name === 'getHostByName') continue
      severity ??= mayKeepValue(rendering) ? 'info' : 'warning'
      const when =
        kind === 'clock' ? effect.replace('on every reconcile', 'whenever the printed time moves on') : effect
      yield {
        code: 'template-unstable-value',
        severity,
        message: `${cause}, so ${when}. Patchbay holds it fixed. ${adviceFor(note)}`,
        source,
      }
    }
  }
}
