import { goMessage } from '../../go/error.ts'
import { marshal, unmarshal } from '../../go/json.ts'
import { isList, isMap, jsonEqual, type Value } from '../../go/value.ts'

function parsed(text: string): Value | undefined {
  try {
    return unmarshal(text.trim() || '{}', 'any')
  } catch (error) {
    goMessage(error)
    return undefined
  }
}

export function equivalentJson(old: string, next: string): boolean {
  const document = parsed(old)
  return document !== undefined && jsonEqual(document, parsed(next))
}

/** In a policy no order matters, a list of one equals its item, and a scalar equals its text. */
function canonicalPolicy(value: Value): Value {
  if (isMap(value)) {
    const members = Object.entries(value).filter(([key, item]) => key !== 'Sid' || item !== '')
    return Object.fromEntries(members.map(([key, item]) => [key, canonicalPolicy(item)]))
  }
  if (!isList(value)) return String(value)
  const items = new Map(value.map(canonicalPolicy).map((item) => [marshal(item), item]))
  const sorted = [...items.keys()].sort().map((key) => items.get(key)!)
  return sorted.length === 1 ? sorted[0]! : sorted
}

/** Whether two AWS access policies grant the same. */
export function equivalentPolicies(old: string, next: string): boolean {
  const [a, b] = [parsed(old), parsed(next)]
  return a !== undefined && b !== undefined && jsonEqual(canonicalPolicy(a), canonicalPolicy(b))
}
