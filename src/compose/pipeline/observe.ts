import { GoError } from '../../go/error.ts'
import { withFloats } from '../../go/numbers.ts'
import { quote } from '../../go/quote.ts'
import { within } from '../../go/within.ts'
import { annotation, nameOf, RESOURCE_NAME, typeOf, type KubeObject } from '../../kube/object.ts'
import { inCluster } from '../../trace/place.ts'
import type { Pass } from '../composer.ts'
import type { Resource, State } from '../function.ts'
import { resourceRefsOf } from '../machinery.ts'
import { otherController } from '../metadata.ts'
import { fetchConnectionDetails } from '../secrets.ts'

export const CANNOT_OBSERVE = 'cannot get existing composed resources'

/** Objects by their composition resource name. */
export type Named = ReadonlyMap<string, KubeObject>

/** The resources that the XR refers to, that exist, and that nothing else controls. Throws a `GoError`. */
export function observeResources(pass: Pass): Named {
  const observed = new Map<string, KubeObject>()
  for (const listed of resourceRefsOf(pass)) {
    const ref = { ...listed, namespace: pass.ref.namespace ?? listed.namespace }
    const object =
      ref.name === '' ? undefined : within('cannot get composed resource', () => pass.control.store.get(ref))
    if (object === undefined || otherController(object, pass.xr) !== undefined) continue
    const name = annotation(object, RESOURCE_NAME)
    if (!name) {
      const message = `encountered composed resource without required "${RESOURCE_NAME}" annotation`
      pass.step.begin('adopt', `Observe ${ref.name}`, { name: '' }, { subject: inCluster(ref) }).end('failed', message)
      throw new GoError(message)
    }
    observed.set(name, object)
  }
  return observed
}

/** What every function of the pipeline is told exists. Throws a `GoError` for a connection Secret that it cannot read. */
export function observedState({ xr, legacy, control, step }: Pass, observed: Named): State {
  const asResource = (object: KubeObject, failure: string): Resource => ({
    resource: withFloats(object),
    connectionDetails: within(`${failure}: cannot get connection secret of composed resource`, () =>
      fetchConnectionDetails(object, control.store, step),
    ),
  })
  const resources = new Map<string, Resource>()
  for (const [name, object] of observed) {
    const what = `${quote(name)} (a ${typeOf(object).kind} named ${nameOf(object)})`
    resources.set(
      name,
      asResource(object, `${CANNOT_OBSERVE}: cannot fetch connection details for composed resource ${what}`),
    )
  }
  const composite = legacy
    ? asResource(xr, 'cannot fetch composite resource connection details')
    : { resource: withFloats(xr), connectionDetails: {} }
  return { composite, resources }
}
