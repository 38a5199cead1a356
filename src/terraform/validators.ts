import { VALIDATED_ATTRIBUTES } from '../catalog/behaviours.ts'
import { byteLength } from '../go/bytes.ts'
import { goMessage } from '../go/error.ts'
import { unmarshal } from '../go/json.ts'
import type { Path } from '../go/path.ts'
import { own } from '../go/value.ts'
import { networkAclProtocol } from './plan/protocols.ts'

/** A provider's check of one value. It gives the summary of its error. */
const VALIDATORS: Readonly<Record<string, (key: string, value: string) => string | undefined>> = {
  networkAclProtocol: (key, value) =>
    networkAclProtocol(value) === undefined ? `"${key}" : unsupported NACL protocol: ${value}` : undefined,
  iamPolicy(key, value) {
    const text = value.trim()
    if (text === '') return `"${key}" is an empty string, which is not a valid JSON value`
    if (!text.startsWith('{')) return `"${key}" contains an invalid JSON policy: not a JSON object`
    try {
      unmarshal(value, 'any')
      return undefined
    } catch (error) {
      const message = goMessage(error)
      const offset = message.startsWith('unexpected end') ? `, at byte offset ${byteLength(value)}` : ''
      return `"${key}" contains an invalid JSON policy: ${message}${offset}`
    }
  },
}

/** What the provider's own check says of a value, where the catalogue names one. */
export function invalidValue(type: string, path: Path, value: string): string | undefined {
  const dotted = path.filter((segment) => typeof segment === 'string').join('.')
  const name = own(own(VALIDATED_ATTRIBUTES, type), dotted)
  return name === undefined ? undefined : own(VALIDATORS, name)?.(path.join('.'), value)
}
