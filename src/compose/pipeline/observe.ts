import { GoError } from '../../go/error.ts'
import { withFloats } from '../../go/numbers.ts'
import { annotation, RESOURCE_NAME, type KubeObject } from '../../kube/object.ts'
import { inCluster } from '../../trace/place.ts'
import type { Pass } from '../composer.ts'
import type { Resource, State } from '../function.ts'
import { resourceRefsOf } from '../machinery.ts'
import { otherController } from '../metadata.ts'
import { fetchConnectionDetails } from '../secrets.ts'

/** Objects by their composition resource name. */
export type Named = ReadonlyMap<string, KubeObject>

/** The resources that the XR refers to, that exist, and that nothing else controls. Throws a `GoError`. */
export function observeResources(pass: Pass): Named {
  const observed = new Map<string, KubeObject>()
  for (const listed of resourceRefsOf(pass)) {
    const ref = { ...listed, namespace: pass.ref.namespace ?? listed.namespace }
    const object = ref.name === '' ? undefined : pass.control.store.get(ref)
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

/** What every function of the pipeline is told exists. */
export function observedState({ xr, legacy, control, step }: Pass, observed: Named): State {
  const asResource = (object: KubeObject, publishes: boolean): Resource => ({
    resource: withFloats(object),
    connectionDetails: publishes ? fetchConnectionDetails(object, control.store, step) : {},
  })
  return {
    composite: asResource(xr, legacy),
    resources: new Map([...observed].map(([name, object]) => [name, asResource(object, true)])),
  }
}
