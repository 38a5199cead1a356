import { withIntegers } from '../../../go/numbers.ts'
import { mapAt, type Path } from '../../../go/path.ts'
import { compact, type Value, type ValueMap } from '../../../go/value.ts'
import { refOf, type KubeObject } from '../../../kube/object.ts'
import { inCluster, inDesired, type ObjectRef, type Place } from '../../../trace/place.ts'
import type { Read } from '../../../trace/step.ts'
import type { Resource, RunFunctionRequest, State } from '../../function.ts'

// A template sees the request as protobuf's JSON, which leaves out whatever is empty.

const META = {
  capabilities: ['CAPABILITIES', 'REQUIRED_RESOURCES', 'CREDENTIALS', 'CONDITIONS', 'REQUIRED_SCHEMAS'].map(
    (name) => `CAPABILITY_${name}`,
  ),
}

function unlessEmpty(map: ValueMap | undefined): ValueMap | undefined {
  return map === undefined || Object.keys(map).length === 0 ? undefined : map
}

function mapJson<T>(map: ReadonlyMap<string, T>, convert: (item: T) => Value): ValueMap | undefined {
  return unlessEmpty(Object.fromEntries(Array.from(map, ([key, item]) => [key, convert(item)])))
}

function resourceJson({ resource, connectionDetails, ready }: Resource): ValueMap {
  const readiness = ready === undefined ? undefined : ready ? 'READY_TRUE' : 'READY_FALSE'
  return compact({ resource, connectionDetails: unlessEmpty(connectionDetails), ready: readiness })
}

function stateJson({ composite, resources }: State): ValueMap {
  return compact({ composite: composite && resourceJson(composite), resources: mapJson(resources, resourceJson) })
}

export function answersJson(answers: ReadonlyMap<string, readonly KubeObject[]>): ValueMap | undefined {
  return mapJson(answers, (items): ValueMap =>
    items.length === 0 ? {} : { items: items.map((resource) => ({ resource })) },
  )
}

/** What `.` is. Its whole numbers are int64. */
export function dataOf(request: RunFunctionRequest): ValueMap {
  const requiredResources = answersJson(request.requiredResources)
  return withIntegers(
    compact({
      meta: META,
      observed: stateJson(request.observed),
      desired: stateJson(request.desired),
      input: request.input,
      context: request.context,
      extraResources: answersJson(request.extraResources) ?? requiredResources,
      requiredResources,
      credentials: mapJson(request.credentials, (data) => ({ credentialData: compact({ data: unlessEmpty(data) }) })),
    }),
  )
}

/** A field of the data as a read of the object that it is part of. */
export function readOf(data: ValueMap, xr: ObjectRef, field: Path): Read | undefined {
  const [root, group, name] = field
  function read(depth: number, placeOf: (document: ValueMap | undefined) => Place | undefined): Read | undefined {
    if (field.length < depth || (root !== 'context' && field[depth - 1] !== 'resource')) return undefined
    const document = mapAt(data, ...field.slice(0, depth))
    const place = placeOf(document)
    return place && { place, document, path: field.slice(depth) }
  }
  const stored = (object: ValueMap | undefined): Place | undefined => object && inCluster(refOf(object))
  if (root === 'context') return read(1, () => ({ store: 'context', ref: xr }))
  if (root === 'extraResources' || root === 'requiredResources') return read(5, stored)
  if (group === 'composite') return read(3, () => (root === 'observed' ? inCluster(xr) : inDesired(xr)))
  return group === 'resources' ? read(4, root === 'observed' ? stored : () => inDesired(xr, String(name))) : undefined
}
