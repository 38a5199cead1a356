import type {
  Resource,
  ResourceSelector,
  RunFunctionRequest,
  RunFunctionResponse,
  State,
} from '../../compose/function.ts'
import { isList, isMap, type Value, type ValueMap } from '../../go/value.ts'
import type {
  Entry,
  WireRequest,
  WireResource,
  WireResponse,
  WireSelector,
  WireState,
  WireStruct,
  WireValue,
} from './protocol.ts'

// Between the engine's requests and responses and the wire's. Each enum is a list, indexed by its number.

const READINESS = [undefined, true, false] as const
const SEVERITIES = [undefined, 'Fatal', 'Warning', 'Normal'] as const
const TARGETS = [undefined, 'Composite', 'CompositeAndClaim'] as const
const STATUSES = ['Unknown', 'Unknown', 'True', 'False'] as const

export function toEntries<T, U>(pairs: Iterable<readonly [string, T]>, convert: (value: T) => U): Entry<U>[] {
  return Array.from(pairs, ([key, value]) => ({ key, value: convert(value) }))
}

export function fromEntries<T, U>(
  entries: readonly Entry<T>[] | undefined,
  convert: (value: T | undefined) => U,
): Map<string, U> {
  return new Map(entries?.map(({ key = '', value }) => [key, convert(value)]))
}

function toValue(value: Value): WireValue {
  if (value === null) return { nil: 0 }
  if (isList(value)) return { list: { values: value.map(toValue) } }
  if (isMap(value)) return { struct: toStruct(value) }
  if (typeof value === 'string') return { string: value }
  return typeof value === 'boolean' ? { bool: value } : { number: Number(value) }
}

export function toStruct(map: ValueMap): WireStruct {
  return { fields: toEntries(Object.entries(map), toValue) }
}

function fromValue({ list, struct, string, bool, number }: WireValue = {}): Value {
  if (list !== undefined) return list.values?.map((item) => fromValue(item)) ?? []
  if (struct !== undefined) return fromStruct(struct)
  // Go makes text of the numbers that JSON lacks.
  if (number !== undefined) return Number.isFinite(number) ? number : String(number)
  return string ?? bool ?? null
}

export function fromStruct({ fields }: WireStruct = {}): ValueMap {
  return Object.fromEntries(fromEntries(fields, fromValue))
}

function toStrings(map: Readonly<Record<string, string>> = {}): Entry<string>[] {
  return toEntries(Object.entries(map), String)
}

function fromStrings(entries: readonly Entry<string>[] | undefined): Record<string, string> {
  return Object.fromEntries(fromEntries(entries, (text = '') => text))
}

function toResource({ resource, connectionDetails, ready }: Resource): WireResource {
  return {
    resource: toStruct(resource),
    connectionDetails: toStrings(connectionDetails),
    ready: READINESS.indexOf(ready) || undefined,
  }
}

function fromResource({ resource, connectionDetails, ready = 0 }: WireResource = {}): Resource {
  return {
    resource: fromStruct(resource),
    connectionDetails: connectionDetails && fromStrings(connectionDetails),
    ready: READINESS[ready],
  }
}

function toState({ composite, resources }: State): WireState {
  return { composite: composite && toResource(composite), resources: toEntries(resources, toResource) }
}

function fromState({ composite, resources }: WireState = {}): State {
  return { composite: composite && fromResource(composite), resources: fromEntries(resources, fromResource) }
}

export function toRequest(request: RunFunctionRequest): WireRequest {
  const toItems = (objects: readonly ValueMap[]): { items: WireResource[] } => ({
    items: objects.map((resource) => toResource({ resource })),
  })
  return {
    observed: toState(request.observed),
    desired: toState(request.desired),
    input: request.input && toStruct(request.input),
    context: request.context && toStruct(request.context),
    extraResources: toEntries(request.extraResources, toItems),
    requiredResources: toEntries(request.requiredResources, toItems),
    credentials: toEntries(request.credentials, (data) => ({ secret: { data: toStrings(data) } })),
  }
}

export function fromSelector(selector: WireSelector = {}): ResourceSelector {
  const { apiVersion = '', kind = '', namespace, matchName, matchLabels } = selector
  return { apiVersion, kind, namespace, matchName, matchLabels: matchLabels && fromStrings(matchLabels.labels) }
}

export function fromResponse(response: WireResponse): RunFunctionResponse {
  const { desired, context, results, conditions, requirements } = response
  return {
    desired: fromState(desired),
    context: context && fromStruct(context),
    results: results?.map(({ severity = 0, message = '', reason, target = 0 }) => ({
      severity: SEVERITIES[severity] ?? 'Warning',
      message,
      reason,
      target: TARGETS[target],
    })),
    conditions: conditions?.map(({ type = '', status = 0, reason = '', message, target = 0 }) => ({
      type,
      status: STATUSES[status] ?? 'Unknown',
      reason,
      message: message || undefined,
      target: TARGETS[target],
    })),
    requirements: requirements && {
      extraResources: fromEntries(requirements.extraResources, fromSelector),
      resources: fromEntries(requirements.resources, fromSelector),
    },
  }
}
