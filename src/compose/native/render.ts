import { GoError, goMessage, wrap } from '../../go/error.ts'
import { quote } from '../../go/strconv.ts'
import { isMap } from '../../go/value.ts'
import { refOf, typeOf, type KubeObject } from '../../kube/object.ts'
import { groupOf, inCluster, inDesired, versionOf, type ObjectRef, type TypeRef } from '../../trace/place.ts'
import type { Recorder } from '../../trace/recorder.ts'
import { warn, type Pass } from '../composer.ts'
import { withComposedMetadata, withMetadata } from '../metadata.ts'
import { withGeneratedName } from '../names.ts'
import { applyPatch, markHolding, type Miss } from '../patches/apply-patch.ts'
import type { Dialect } from '../patches/dialect.ts'
import { baseOrigin, beginBase, type Draft } from '../patches/draft.ts'
import type { Side } from '../patches/patch.ts'
import type { Template } from '../patches/templates.ts'
import type { Slot } from './slot.ts'

export interface Rendered extends Slot {
  /** The XR refers to a resource even when it could not be rendered. */
  readonly ref: ObjectRef
  /** Undefined when it must not be applied. */
  readonly object: KubeObject | undefined
}

/** Runs the patches that write to one side, and gives the first that fails, in Crossplane's words. */
export function patchTowards(
  side: Side,
  template: Template,
  [from, to]: readonly [Draft, Draft],
  dialect: Dialect,
  step: Recorder,
): Miss | undefined {
  for (const [index, patch] of template.patches.entries()) {
    const miss = patch.route.to === side ? applyPatch(patch, from, to, dialect, step) : undefined
    if (miss === undefined || (miss.cause === 'source' && !patch.required)) continue
    return { ...miss, message: `cannot apply the ${quote(patch.type)} patch at index ${index}: ${miss.message}` }
  }
  return undefined
}

function spellType({ apiVersion, kind }: TypeRef): string {
  return `${groupOf(apiVersion)}/${versionOf(apiVersion)}, Kind=${kind}`
}

/** The base, with the name and namespace of the XR's reference in place of its own. */
function fromBase({ template, key, label, reference }: Slot, pass: Pass, parent: Recorder): Draft {
  const step = beginBase(template, 'native', parent)
  const base = isMap(template.spec.base) ? template.spec.base : {}
  if (reference !== undefined && reference.kind !== typeOf(base).kind) {
    const change = `from ${spellType(reference)} to ${spellType(typeOf(base))}`
    const message = `cannot change the kind of a composed resource ${change} (possible composed resource template mismatch)`
    step.end('failed', message)
    parent.end('failed', message)
    throw wrap(`cannot parse base template of composed resource ${quote(label)}`, new GoError(message))
  }
  const value = withMetadata(withMetadata(base, 'name', reference?.name), 'namespace', reference?.namespace)
  const place = inDesired(pass.ref, key)
  step.write(place, undefined, value, { origin: baseOrigin(template) })
  return { place, value }
}

/** Makes one resource from the XR. What goes wrong with it is a warning, and leaves the others alone. */
export function renderResource(slot: Slot, pass: Pass, dialect: Dialect): Rendered {
  const { template, key, label } = slot
  const options = { source: template.node.range, subject: inDesired(pass.ref, key) }
  const step = pass.step.begin('resource', label, { name: key }, options)
  function hold(context: string, message: string, outcome: 'waiting' | 'failed' = 'failed'): void {
    const warning = `${context} for composed resource ${quote(label)}: ${message}`
    warn(pass, warning)
    step.end(outcome, warning)
  }

  const draft = fromBase(slot, pass, step)
  const miss = patchTowards(
    'resource',
    template,
    [{ place: inCluster(pass.ref), value: pass.xr }, draft],
    dialect,
    step,
  )
  if (miss !== undefined) {
    markHolding(miss.step)
    hold('cannot render FromComposite patches', miss.message, miss.cause === 'source' ? 'waiting' : 'failed')
  }
  let owned = draft.value
  try {
    owned = withComposedMetadata(owned, pass.xr, template.spec.name ?? '', 'v1')
  } catch (error) {
    hold('cannot render metadata', goMessage(error))
  }
  const named = withGeneratedName(owned, key, { ...pass.control, crossplane: 'v1' })
  const object = step.outcome === 'applied' ? named : undefined
  step.write(draft.place, draft.value, object)
  return { ...slot, ref: refOf(named), object }
}
