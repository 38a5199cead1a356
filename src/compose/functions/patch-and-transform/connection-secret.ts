import { GoError, goMessage, wrap } from '../../../go/error.ts'
import { mapAt, stringAt, valueAt } from '../../../go/path.ts'
import { compact, type ValueMap } from '../../../go/value.ts'
import { nameOf, namespaceOf } from '../../../kube/object.ts'
import { inDesired } from '../../../trace/place.ts'
import type { Recorder } from '../../../trace/recorder.ts'
import { applyPatch } from '../../patches/apply-patch.ts'
import type { Draft } from '../../patches/draft.ts'
import { preparePatch, routeOf, typeOfPatch } from '../../patches/patch.ts'
import type { Invocation } from './invocation.ts'

const SETTINGS = 'writeConnectionSecretToRef'

/** The XR's own reference comes first, even a null one, then the input's, then a name made from the XR's. */
function baseReference({ observedXr, program }: Invocation): ValueMap {
  const given = program.input[SETTINGS]
  const own = valueAt(observedXr.value, ['spec', SETTINGS])
  const reference =
    (own === null ? {} : mapAt(own)) ??
    (given?.name || given?.namespace
      ? given
      : { name: `${nameOf(observedXr.value)}-connection`, namespace: namespaceOf(observedXr.value) })
  return { name: stringAt(reference, 'name') ?? '', namespace: stringAt(reference, 'namespace') ?? '' }
}

function patchReference(reference: Draft, { observedXr, program, call }: Invocation, step: Recorder): void {
  for (const [index, spec] of (program.input[SETTINGS]?.patches ?? []).entries()) {
    const which = `patch type ${typeOfPatch(spec)} at index ${index}`
    if (routeOf(spec)?.from !== 'composite') throw new GoError(`unsupported ${which}`)
    const patch = preparePatch(spec, call.source.at(SETTINGS, 'patches', index))
    const miss = applyPatch(patch, observedXr, reference, program.dialect, step)
    // An optional patch is forgiven any failure here, and a Combine none.
    if (miss !== undefined && (patch.required || patch.route.combines)) {
      miss.step.end('failed', miss.message)
      throw new GoError(`cannot apply ${which}: ${miss.message}`)
    }
  }
}

/** A Crossplane 2 XR has no connection Secret of its own, so the function composes one. */
export function composeSecret(invocation: Invocation): void {
  const { call, desired, observedXr, connectionDetails } = invocation
  const name = `${nameOf(observedXr.value)}-connection-secret`
  const place = inDesired(call.xr, name)
  const node = call.source.at(SETTINGS)
  const step = call.step.begin(
    'resource',
    name,
    { name },
    { subject: place, source: node.exact ? node.range : undefined },
  )
  const base = baseReference(invocation)
  const reference: Draft = { place, value: { apiVersion: 'v1', kind: 'SecretReference', ...base } }
  try {
    patchReference(reference, invocation, step)
  } catch (error) {
    step.end('failed', goMessage(error))
    const context = 'cannot generate connection secret reference: cannot apply connection secret patches'
    throw wrap(`cannot compose connection secret: ${context}`, error)
  }
  const field = (key: string): string | undefined =>
    (stringAt(reference.value, key) ?? stringAt(base, key)) || undefined
  const metadata = compact({ name: field('name'), namespace: field('namespace') })
  const resource = compact({
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: Object.keys(metadata).length > 0 ? metadata : undefined,
    data: Object.fromEntries(connectionDetails),
    type: 'connection.crossplane.io/v1alpha1',
  })
  step.write(place, desired.get(name)?.resource, resource, { origin: () => node.range })
  desired.set(name, { resource, ready: true })
}
