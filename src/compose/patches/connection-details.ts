import { encodeBase64 } from '../../go/base64.ts'
import { GoError, goMessage } from '../../go/error.ts'
import { marshal } from '../../go/json.ts'
import { own, put } from '../../go/value.ts'
import { getField, parseFieldPath } from '../../kube/fieldpath.ts'
import type { Recorder } from '../../trace/recorder.ts'
import type { SecretData } from '../function.ts'
import type { Draft } from './draft.ts'
import type { ConnectionDetailSpec } from './spec.ts'
import type { Template } from './templates.ts'

/** The field that each type reads, in the order in which native mode infers a type from them. */
export const DETAIL_FIELDS = {
  FromValue: 'value',
  FromConnectionSecretKey: 'fromConnectionSecretKey',
  FromFieldPath: 'fromFieldPath',
} as const

export type DetailType = keyof typeof DETAIL_FIELDS

export const DETAIL_TYPES = Object.keys(DETAIL_FIELDS) as DetailType[]

/** A detail's type and name, inferred as native mode does where they are left out. */
export function identifyDetail(spec: ConnectionDetailSpec): { type: DetailType; name: string } {
  const type =
    DETAIL_TYPES.find((each) => (spec.type ? each === spec.type : spec[DETAIL_FIELDS[each]] !== undefined)) ??
    'FromConnectionSecretKey'
  return { type, name: spec.name ?? (type === 'FromConnectionSecretKey' ? spec.fromConnectionSecretKey : '') ?? '' }
}

/** The value in base64, or undefined while it is not there. */
function extract(
  type: DetailType,
  from: string,
  resource: Draft,
  secret: SecretData,
  step: Recorder,
): string | undefined {
  if (type === 'FromValue') return encodeBase64(from)
  if (type === 'FromConnectionSecretKey') {
    const value = own(secret, from)
    if (value === undefined) step.end('waiting', `the resource's connection Secret has no key ${from}`)
    return value
  }
  try {
    const path = parseFieldPath(from)
    step.read(resource.place, resource.value, path)
    const value = getField(resource.value, path)
    return encodeBase64(typeof value === 'string' ? value : marshal(value))
  } catch (error) {
    step.end('waiting', goMessage(error))
    return undefined
  }
}

/** What a resource adds to its XR's connection details. Throws a `GoError` for an entry that is incomplete. */
export function extractDetails(template: Template, resource: Draft, secret: SecretData, parent: Recorder): SecretData {
  const details: Record<string, string> = {}
  for (const [index, spec] of (template.spec.connectionDetails ?? []).entries()) {
    const { type, name } = identifyDetail(spec)
    const source = template.node.at('connectionDetails', index).range
    const step = parent.begin('connection-detail', `Connection detail ${name}`, { type, name }, { source })
    const from = spec[DETAIL_FIELDS[type]]
    if (name === '' || from === undefined) {
      const field = type === 'FromConnectionSecretKey' ? 'key' : DETAIL_FIELDS[type]
      const message = `connection detail ${name === '' ? 'is missing name' : `of type "${type}" ${field} is not set`}`
      step.end('failed', message)
      throw new GoError(message)
    }
    const value = extract(type, from, resource, secret, step)
    if (value !== undefined) put(details, name, value)
  }
  return details
}
