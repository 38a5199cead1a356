import { unlessFailing } from '../../go/error.ts'
import { marshal, unmarshal } from '../../go/json.ts'
import { isList, isMap, jsonEqual, type Value } from '../../go/value.ts'

function parsed(text: string): Value | undefined {
  return unlessFailing(() => unmarshal(text.trim() || '{}', 'any'))
}

export function equivalentJson(old: string, next: string): boolean {
  const document = parsed(old)
  return document !== undefined && jsonEqual(document, parsed(next))
}

/** A policy as compact JSON with sorted keys, but for its version, which older IAM calls need first. */
export function withVersionFirst(text: string): string {
  const document = parsed(text)
  if (text === '' || !isMap(document)) return text
  const { Version, ...rest } = document
  if (Version === undefined || Object.keys(rest).length === 0) return marshal(document)
  return `{"Version":${marshal(Version)},${marshal(rest).slice(1)}`
}

const ACCOUNT_ROOT = /^arn:[^:]*:iam:[^:]*:(\d{12}):root$/

/**
 * In a policy no order matters, a list of one equals its item, an empty one is as good as none, and a scalar equals its
 * text. An effect has no case, and a principal may be an account or its root user.
 */
function canonicalPolicy(value: Value, within: readonly string[] = []): Value {
  if (isMap(value)) {
    const members = Object.entries(value).filter(
      ([key, item]) => !(isList(item) ? item.length === 0 : key === 'Sid' && item === ''),
    )
    return Object.fromEntries(members.map(([key, item]) => [key, canonicalPolicy(item, [...within, key].slice(0, 2))]))
  }
  if (!isList(value)) {
    const [text, member] = [String(value), within[1]]
    if (member === 'Effect') return text.toLowerCase()
    return member === 'Principal' || member === 'NotPrincipal' ? text.replace(ACCOUNT_ROOT, '$1') : text
  }
  const items = value.map((item) => canonicalPolicy(item, within))
  return items.length === 1 ? items[0]! : items.map((item) => marshal(item)).sort()
}

/** Whether two AWS access policies grant the same. */
export function equivalentPolicies(old: string, next: string): boolean {
  const [a, b] = [parsed(old), parsed(next)]
  return a !== undefined && b !== undefined && jsonEqual(canonicalPolicy(a), canonicalPolicy(b))
}
