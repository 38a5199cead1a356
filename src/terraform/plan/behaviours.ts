import { sha1 } from '@noble/hashes/legacy.js'
import { nestedAttributes, type Attribute, type Attributes } from '../../catalog/attribute.ts'
import { readBase64 } from '../../go/base64.ts'
import { toBytes, toHex } from '../../go/bytes.ts'
import { compact, isList, isMap, own, type Value, type ValueMap } from '../../go/value.ts'
import { equivalentJson, equivalentPolicies, withVersionFirst } from './json-documents.ts'
import { networkAclProtocol, securityGroupProtocol } from './protocols.ts'

// The functions that the catalogue and presets may name on an attribute. A name that is not here does nothing.

/** The SHA-1 of the text, or of what it decodes to if it is base64. */
function userDataHash(text: string): string {
  const { bytes, illegalAt } = readBase64(text)
  return toHex(sha1(illegalAt === undefined ? bytes : toBytes(text)))
}

/** What the state holds for a configured value. */
const STATE_FUNCS: Readonly<Record<string, (configured: string) => string>> = {
  domainName: (name) => name.toLowerCase().replace(/(?<=.)\.$/, ''),
  securityGroupProtocol,
  userDataHash,
  withVersionFirst,
}

/** Whether a difference is none. A list's are its two lengths. `siblings` is the configured block around it. */
const DIFF_SUPPRESSORS: Readonly<Record<string, (old: string, next: string, siblings: ValueMap) => boolean>> = {
  whenUnset: (_old, next) => next === '',
  missingBlock: (old, next) => old === '1' && next === '0',
  portOfAllProtocols: (old, _next, { protocol }) =>
    old === '0' && typeof protocol === 'string' && securityGroupProtocol(protocol) === '-1',
  withoutKmsKey: (_old, _next, { kms_master_key_id: key }) => !key,
  caseInsensitive: (old, next) => old.toLowerCase() === next.toLowerCase(),
  sameUserData: (old, next) => userDataHash(old) === userDataHash(next),
  equivalentJson,
  equivalentPolicies,
  networkAclProtocol: (old, next) => (networkAclProtocol(old) ?? old) === (networkAclProtocol(next) ?? next),
}

/** An element of a set, less the differences that its hash overlooks. Null for one that does not count at all. */
const SET_HASHES: Readonly<Record<string, (element: ValueMap) => ValueMap | null>> = {
  withoutEmpty: (element) => (Object.values(element).some(Boolean) ? element : null),
  unorderedLists: (element) =>
    Object.fromEntries(
      Object.entries(element).map(([key, value]) => [key, isList(value) ? value.map(String).sort() : value]),
    ),
}

export function stateValue({ stateFunc }: Attribute, configured: Value): Value {
  const apply = stateFunc === undefined ? undefined : own(STATE_FUNCS, stateFunc)
  return apply !== undefined && typeof configured === 'string' ? apply(configured) : configured
}

export function isSuppressed({ diffSuppress }: Attribute, old: string, next: string, siblings: ValueMap): boolean {
  return diffSuppress !== undefined && own(DIFF_SUPPRESSORS, diffSuppress)?.(old, next, siblings) === true
}

export function asHashed({ setHash }: Attribute, element: Value): Value {
  const normalize = setHash === undefined ? undefined : own(SET_HASHES, setHash)
  return normalize !== undefined && isMap(element) ? normalize(element) : element
}

/** The values with each attribute's state function applied, at every depth. */
export function withStateFuncs(attributes: Attributes, values: ValueMap): ValueMap {
  const entries = Object.entries(values).map(([name, value]) => {
    const attribute = attributes.get(name)
    if (attribute === undefined) return [name, value]
    const members = nestedAttributes(attribute.type)
    if (members === undefined || !isList(value)) return [name, stateValue(attribute, value)]
    return [name, value.map((item) => (isMap(item) ? withStateFuncs(members, item) : item))]
  })
  return compact(Object.fromEntries(entries))
}
