import { decodeBase64, encodeBase64 } from '../../../go/base64.ts'
import { toBytes } from '../../../go/bytes.ts'
import { GoError } from '../../../go/error.ts'
import { formatValue } from '../../../go/fmt/index.ts'
import { marshal } from '../../../go/json.ts'
import { toLower, toUpper } from '../../../go/strings.ts'
import { own, type Value } from '../../../go/value.ts'
import { within } from '../../../go/within.ts'
import type { Dialect } from '../dialect.ts'

function toJson(input: Value): string {
  return within('cannot marshal to JSON', () => marshal(input))
}

const CONVERSIONS: Readonly<Record<string, (input: Value) => string>> = {
  ToUpper: (input) => toUpper(formatValue(input)),
  ToLower: (input) => toLower(formatValue(input)),
  ToJson: toJson,
  ToBase64: (input) => encodeBase64(formatValue(input)),
  FromBase64: (input) => within('string is not valid base64', () => decodeBase64(formatValue(input))),
}

/** A string transform of type `Convert`. */
export function convertString(name: string, input: Value, dialect: Dialect): string {
  const conversion = own(CONVERSIONS, name)
  if (conversion !== undefined) return conversion(input)
  const hash = own(dialect.hashes?.HASHES, name)
  if (hash === undefined) throw new GoError(`type ${name} is not supported for string convert`)
  const context = name === 'ToAdler32' ? 'unable to generate Adler checksum' : 'cannot generate hash'
  return hash(toBytes(typeof input === 'string' ? input : within(context, () => toJson(input))))
}
