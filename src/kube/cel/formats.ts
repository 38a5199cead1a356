import { forEach, type Functions } from '../../go/cel/library.ts'
import { Boxed, optional } from '../../go/cel/values.ts'
import { goMessage } from '../../go/error.ts'
import { checkRequestUri } from '../../go/url.ts'
import { checkOfFormat } from '../schema/formats.ts'
import { keyFaults, labelValueFaults, nameFaults, type NameRule } from '../schema/names.ts'

const TYPE = 'kubernetes.NamedFormat'

type Faults = (text: string) => readonly string[]

/** A prefix may end in a dash, as a `generateName` does. */
function names(name: string, rule: NameRule): [string, Faults][] {
  return [
    [name, (text) => nameFaults(text, rule)],
    [`${name}Prefix`, (text) => nameFaults(text.replace(/.-$/, 'a'), rule)],
  ]
}

function schemaFormat(name: string, fault: string): [string, Faults] {
  return [name, (text) => (checkOfFormat(name)?.(text) ? [] : [fault])]
}

function uriFaults(text: string): string[] {
  try {
    checkRequestUri(text)
    return []
  } catch (error) {
    return [goMessage(error)]
  }
}

const FAULTS = new Map<string, Faults>([
  ...names('dns1123Label', 'label'),
  ...names('dns1123Subdomain', 'subdomain'),
  ...names('dns1035Label', 'service'),
  ['qualifiedName', keyFaults],
  ['labelValue', labelValueFaults],
  ['uri', uriFaults],
  schemaFormat('uuid', 'does not match the UUID format'),
  schemaFormat('byte', 'invalid base64'),
  schemaFormat('date', 'invalid date'),
  schemaFormat('datetime', 'invalid datetime'),
])

/** Kubernetes' format library. */
export const FORMATS: Functions = {
  ...forEach([...FAULTS.keys()].join(' '), (name) => ({ [`format::${name}(): ${TYPE}`]: () => new Boxed(TYPE, name) })),
  [`format::named(string): optional<${TYPE}>`]: (name: string) =>
    optional(FAULTS.has(name) ? new Boxed(TYPE, name) : undefined),
  [`${TYPE}.validate(string): optional<list<string>>`]: ({ value }: Boxed<string>, text: string) => {
    const faults = FAULTS.get(value)!(text)
    return optional(faults.length > 0 ? faults : undefined)
  },
}
