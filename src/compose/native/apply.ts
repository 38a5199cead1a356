import { GoError, goMessage, wrap } from '../../go/error.ts'
import { listAt } from '../../go/path.ts'
import { quote } from '../../go/strconv.ts'
import { within } from '../../go/within.ts'
import type { KubeObject } from '../../kube/object.ts'
import { ApiError } from '../../kube/store.ts'
import { inCluster, inDesired } from '../../trace/place.ts'
import type { Recorder } from '../../trace/recorder.ts'
import { warn, type Pass } from '../composer.ts'
import { MANAGER } from '../control.ts'
import { otherController, uidOf, withMetadata } from '../metadata.ts'
import { mergeWithLive } from './live-merge.ts'
import type { Rendered } from './render.ts'

/** A Usage's own controller adds an owner, which Crossplane takes care not to remove. */
function withUsageOwners(object: KubeObject, live: KubeObject): KubeObject {
  const owners = listAt(live, 'metadata', 'ownerReferences')
  const isUsage = live.kind === 'Usage' && live.apiVersion === 'apiextensions.crossplane.io/v1beta1'
  return isUsage && owners.length > 0 ? withMetadata(object, 'ownerReferences', owners) : object
}

async function send({ ref, key, template }: Rendered, pass: Pass, step: Recorder<'apply'>): Promise<KubeObject> {
  const { store } = pass.control
  const [place, rendered, request] = [inDesired(pass.ref, key), step.detail.object, { manager: MANAGER, step }]
  const live = within('cannot get object', () => store.get(ref))
  if (live === undefined) {
    step.read(place, rendered)
    return within('cannot create object', () => store.create(rendered, request))
  }
  if (otherController(live, pass.xr) !== undefined) {
    throw new GoError(`existing object is not controlled by UID ${quote(uidOf(pass.xr))}`)
  }
  const patches = template.patches.filter(({ route }) => route.to === 'resource')
  const object = mergeWithLive(withUsageOwners(rendered, live), live, patches)
  if (object !== rendered) step.write(place, rendered, object)
  step.detail = { name: key, object }
  step.read(place, object)
  return within('cannot patch object', () => store.patch(ref, object, request))
}

/** Creates or merge-patches a resource, and gives it as stored. One that is invalid is a warning, and gives nothing. */
export async function applyResource(resource: Rendered, pass: Pass): Promise<KubeObject | undefined> {
  const { object, key, label, index, ref, template } = resource
  if (object === undefined) return undefined
  const options = { source: template.node.range, subject: inCluster(ref) }
  const step = pass.step.begin('apply', `Apply ${label}`, { name: key, object }, options)
  try {
    return await send(resource, pass, step)
  } catch (error) {
    step.end('failed', goMessage(error))
    const failure = wrap(`cannot apply composed resource ${quote(template.spec.name ?? String(index + 1))}`, error)
    const cause = error instanceof GoError ? error.cause : undefined
    if (!(cause instanceof ApiError && cause.reason === 'Invalid')) throw failure
    warn(pass, failure.message)
    return undefined
  }
}
