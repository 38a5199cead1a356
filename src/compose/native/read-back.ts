import { GoError, goMessage } from '../../go/error.ts'
import { quote } from '../../go/strconv.ts'
import { within } from '../../go/within.ts'
import type { KubeObject } from '../../kube/object.ts'
import { inCluster, inDesired } from '../../trace/place.ts'
import type { Pass } from '../composer.ts'
import type { SecretData } from '../function.ts'
import { extractDetails } from '../patches/connection-details.ts'
import type { Dialect } from '../patches/dialect.ts'
import { isReady } from '../patches/readiness.ts'
import { fetchConnectionDetails } from '../secrets.ts'
import { patchTowards, type Rendered } from './render.ts'

export interface Observation {
  readonly ready: boolean
  readonly connectionDetails: SecretData
}

/** Reads a resource that was just applied: its patches to the XR, its connection details and its readiness. */
export function readBack(resource: Rendered, stored: KubeObject, pass: Pass, dialect: Dialect): Observation {
  const { template, key, label, ref } = resource
  const applied = { place: inCluster(ref), value: stored }
  const xr = { place: inDesired(pass.ref), value: pass.xr }
  const options = { source: template.node.range, subject: inDesired(pass.ref, key) }
  const step = pass.step.begin('read-back', `Read ${label}`, { name: key }, options)
  const named = `composed resource ${quote(label)}`
  try {
    const miss = patchTowards('composite', template, [applied, xr], dialect, step)
    pass.xr = xr.value
    if (miss !== undefined) throw new GoError(`cannot render ToComposite patches for ${named}: ${miss.message}`)
    const secret = within('cannot fetch connection details: cannot get connection secret of composed resource', () =>
      fetchConnectionDetails(stored, pass.control.store, step),
    )
    const connectionDetails = within(`cannot extract composite resource connection details from ${named}`, () =>
      extractDetails(template, applied, secret, step),
    )
    const ready = within(`cannot check whether ${named} is ready`, () => isReady(template, applied, 'native', step))
    return { ready, connectionDetails }
  } catch (error) {
    step.end('failed', goMessage(error))
    throw error
  }
}
