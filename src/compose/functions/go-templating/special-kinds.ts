import { encodeBase64, readBase64 } from '../../../go/base64.ts'
import { mapAt } from '../../../go/path.ts'
import type { ValueMap } from '../../../go/value.ts'
import type { FunctionCondition, ResourceSelector, SecretData } from '../../function.ts'
import { asItems, asMap, asText, child, required, type Found } from './decode.ts'

// What the function's own kinds of document hold. Each reader throws a `FieldError`.

export const META_API_VERSION = 'meta.gotemplating.fn.crossplane.io/v1alpha1'
export const ANY_MAP = 'value of type map[string]interface {}'

/** Faults are hidden: one value that is not a string drops them all, and base64 is read up to its first error. */
export function connectionDetailsOf(document: ValueMap): SecretData {
  const entries = Object.entries(mapAt(document, 'data') ?? {})
  if (entries.some(([, value]) => typeof value !== 'string')) return {}
  return Object.fromEntries(entries.map(([key, value]) => [key, encodeBase64(readBase64(value as string).bytes)]))
}

export function conditionsOf(document: ValueMap): FunctionCondition[] {
  return asItems(required(document, 'conditions'), 'value of type []main.TargetedCondition').map((item) => {
    const condition = asMap(item, 'value of type main.TargetedCondition')
    const text = (key: string, goType: string, struct = 'TargetedCondition.Condition'): string =>
      asText(child(condition, key), `struct field ${struct}.${key} of type ${goType}`)
    const message = text('message', 'string') || undefined
    const reason = text('reason', 'common.ConditionReason')
    const status = text('status', 'v1.ConditionStatus')
    const toClaim = text('target', 'main.CompositionTarget', 'TargetedCondition') === 'CompositeAndClaim'
    return {
      type: text('type', 'common.ConditionType'),
      status: status === 'True' || status === 'False' ? status : 'Unknown',
      reason,
      message,
      target: toClaim ? 'CompositeAndClaim' : 'Composite',
    }
  })
}

export interface Requirement {
  readonly key: string
  readonly selector: ResourceSelector
  /** Such a request is not made by the older `extraResources` field. */
  readonly namespaced: boolean
}

function requirementOf(key: string, found: Found): Requirement {
  const fields = asMap(found, 'value of type main.ExtraResourcesRequirement')
  const into = (name: string, goType = 'string'): string =>
    `struct field ExtraResourcesRequirement.${name} of type ${goType}`
  const text = (name: string): string => asText(child(fields, name), into(name))
  const type = { apiVersion: text('apiVersion'), kind: text('kind') }
  const labels = asMap(child(fields, 'matchLabels'), into('matchLabels', 'map[string]string'))
  const matchLabels = Object.fromEntries(
    Object.keys(labels.value).map((name) => [name, asText(child(labels, name), into('matchLabels'))]),
  )
  const [matchName, namespace] = [text('matchName'), text('namespace') || undefined]
  // A namespace counts only beside a name.
  const selector = matchName === '' ? { ...type, matchLabels } : { ...type, matchName, namespace }
  return { key, selector, namespaced: namespace !== undefined }
}

export function requirementsOf(document: ValueMap): Requirement[] {
  const all = asMap(required(document, 'requirements'), 'value of type main.ExtraResourcesRequirements')
  return Object.keys(all.value).map((key) => requirementOf(key, child(all, key)))
}
