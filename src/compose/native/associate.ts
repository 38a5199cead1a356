import { GoError } from '../../go/error.ts'
import { stringAt } from '../../go/path.ts'
import { quote } from '../../go/strconv.ts'
import { within } from '../../go/within.ts'
import { annotation, refOf, RESOURCE_NAME, type KubeObject } from '../../kube/object.ts'
import { inCluster, inDesired, type ObjectRef } from '../../trace/place.ts'
import type { Pass } from '../composer.ts'
import { MANAGER } from '../control.ts'
import { resourceRefsOf } from '../machinery.ts'
import { otherController, withoutCompositeLabels } from '../metadata.ts'
import type { Template } from '../patches/templates.ts'
import { slotOf, type Slot } from './slot.ts'

async function collect(object: KubeObject, name: string, pass: Pass): Promise<void> {
  const controller = otherController(object, pass.xr)
  if (controller !== undefined) {
    const by = `${stringAt(controller, 'kind') ?? ''} ${quote(stringAt(controller, 'name') ?? '')}`
    throw new GoError(`refusing to delete composed resource ${quote(name)} that is controlled by ${by}`)
  }
  const { store } = pass.control
  const ref = refOf(object)
  const step = pass.step.begin('collect', `Delete ${name}`, { name }, { subject: inCluster(ref) })
  const request = { manager: MANAGER, step }
  step.write(inDesired(pass.ref, name), object, undefined)
  await within('cannot cleanup composed resource labels before garbage collection', () =>
    store.update(withoutCompositeLabels(object), request),
  )
  await within('cannot garbage collect composed resource', () => store.delete(ref, request))
}

/**
 * Pairs templates with the XR's resources by the name in their annotation, and deletes those that no template has any
 * more. Where a template or a resource has no name, they are paired by position, and nothing is deleted.
 */
export async function associate(templates: readonly Template[], pass: Pass): Promise<Slot[]> {
  const references = resourceRefsOf(pass)
  const byPosition = (): Slot[] => templates.map((template, index) => slotOf(template, index, references[index]))
  const names = new Set(templates.map(({ spec }) => spec.name))
  if (names.has(undefined)) return byPosition()
  const byName = new Map<string | undefined, ObjectRef>()
  for (const reference of references.filter(({ name }) => name !== '')) {
    const object = within('cannot get composed resource', () => pass.control.store.get(reference))
    if (object === undefined) continue
    const name = annotation(object, RESOURCE_NAME)
    if (!name) return byPosition()
    if (names.has(name)) byName.set(name, reference)
    else await collect(object, name, pass)
  }
  return templates.map((template, index) => slotOf(template, index, byName.get(template.spec.name)))
}
