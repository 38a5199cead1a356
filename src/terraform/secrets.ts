import { nestedFields, type Field, type Fields } from '../catalog/field.ts'
import { readBase64 } from '../go/base64.ts'
import { fromBytes } from '../go/bytes.ts'
import { mapAt, stringAt, type Path } from '../go/path.ts'
import { isList, isMap, own, type Value, type ValueMap } from '../go/value.ts'

interface SecretRef {
  readonly name: string
  readonly namespace: string | undefined
}

/** The decoded data of a Secret, or undefined when there is none. */
export type ReadSecret = (ref: SecretRef) => Readonly<Record<string, string>> | undefined

/** A Secret's keys as text. `stringData` wins, as it does when an API server stores the Secret. */
export function secretText(secret: ValueMap): Record<string, string> {
  const entries = (field: string): [string, string][] =>
    Object.entries(mapAt(secret, field) ?? {}).filter(
      (entry): entry is [string, string] => typeof entry[1] === 'string',
    )
  const decoded = entries('data').map(([key, text]) => [key, fromBytes(readBase64(text).bytes)] as const)
  return Object.fromEntries([...decoded, ...entries('stringData')])
}

/** An argument that a Secret supplies. */
export interface SecretArgument {
  readonly path: Path
  readonly value: Value
}

/** What the secret refs in `forProvider` or `initProvider` give, by Terraform path. A missing Secret or key gives "". */
export function secretArguments(fields: Fields, object: ValueMap, read: ReadSecret, at: Path = []): SecretArgument[] {
  return [...fields.values()].flatMap((field) => {
    if (field.tfName === undefined) return []
    const value = own(object, field.name)
    if (field.type.kind === 'secret') return resolve(field, value, read, [...at, field.tfName])
    const members = value === undefined ? undefined : nestedFields(field.type)
    if (members === undefined) return []
    const path = [...at, field.tfName]
    if (isMap(value)) return secretArguments(members, value, read, field.embedded ? [...path, 0] : path)
    return (isList(value) ? value : []).flatMap((item, index) =>
      isMap(item) ? secretArguments(members, item, read, [...path, index]) : [],
    )
  })
}

function resolve(field: Field, ref: Value | undefined, read: ReadSecret, path: Path): SecretArgument[] {
  const dataOf = (selector: Value): ReturnType<ReadSecret> =>
    read({ name: stringAt(selector, 'name') ?? '', namespace: stringAt(selector, 'namespace') })
  const keyOf = (selector: Value): string => own(dataOf(selector), stringAt(selector, 'key') ?? '') ?? ''
  const form = field.type.kind === 'secret' ? field.type.form : undefined
  if (isList(ref)) return ref.length === 0 ? [] : [{ path, value: ref.map(keyOf) }]
  // A required selector is no pointer in Go, so an unset one is still looked up.
  if (!isMap(ref)) return form === 'key' && !field.omitEmpty ? [{ path, value: '' }] : []
  if (form !== 'whole') return [{ path, value: keyOf(ref) }]
  return Object.entries(dataOf(ref) ?? {}).map(([key, value]) => ({ path: [...path, key], value }))
}
