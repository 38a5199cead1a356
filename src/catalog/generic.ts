import { listAt, stringAt, stringsAt, valueAt } from '../go/path.ts'
import { isMap, own, type Value, type ValueMap } from '../go/value.ts'
import type { Field, Fields, FieldType, Reference } from './field.ts'
import { impliedAttributes } from './implied-attributes.ts'
import type { KindFacts } from './kind.ts'
import { likelyType } from './likely-type.ts'
import { capitalised, tfNameOf } from './names.ts'

const REQUIRED_PARAMETER = /^spec\.forProvider\.(\w+) is a required parameter$/
/** The description that Upjet gives a ref field is all that a CRD says of the target. */
const REFERENCE = /^References? to (?:a )?(\w+)(?: in (\w+))? to populate (\w+)\./

/**
 * Facts from a pasted CRD, if Upjet generated it: only Upjet's have `spec.initProvider`. A CRD holds no Terraform
 * names, so they follow by rule, and the facts are marked as generic.
 */
export function genericFacts(
  crds: readonly ValueMap[],
  group: string,
  version: string,
  kind: string,
): KindFacts | undefined {
  const crd = crds.find((each) => at(each, 'spec', 'group') === group && at(each, 'spec', 'names', 'kind') === kind)
  const served = listAt(crd, 'spec', 'versions').find((each) => at(each, 'name') === version)
  const properties = at(served, 'schema', 'openAPIV3Schema', 'properties')
  const spec = at(properties, 'spec', 'properties')
  if (!isMap(at(spec, 'forProvider')) || !isMap(at(spec, 'initProvider'))) return undefined

  const name = providerName(crd, group)
  const [ownService = ''] = group.split('.')
  const apiVersionOf = (service = ownService): string => `${siblingGroup(group, name, service)}/${version}`
  const forProvider = fieldsOf(at(spec, 'forProvider'), apiVersionOf)
  const atProvider = fieldsOf(at(properties, 'status', 'properties', 'atProvider'), apiVersionOf)
  const warning = stringAt(served, 'deprecationWarning') ?? 'This API version is deprecated.'
  return {
    apiVersion: apiVersionOf(),
    kind,
    namespaced: at(crd, 'spec', 'scope') === 'Namespaced',
    generic: true,
    provider: { name, source: name, version: undefined, release: undefined },
    schema: {
      type: likelyType(name, ownService, kind, descriptionsIn(served)),
      version: 0,
      attributes: impliedAttributes(forProvider, atProvider),
    },
    forProvider,
    initProvider: fieldsOf(at(spec, 'initProvider'), apiVersionOf),
    atProvider,
    requiredParameters: listAt(properties, 'spec', 'x-kubernetes-validations').flatMap(
      (rule) => REQUIRED_PARAMETER.exec(stringAt(rule, 'message') ?? '')?.[1] ?? [],
    ),
    sensitivePaths: Object.fromEntries(secretPaths(forProvider)),
    lateInit: { skip: [], skipIfInitialized: [] },
    externalName: { strategy: 'unknown' },
    nameInitializer: false,
    defaultTags: false,
    client: undefined,
    timeouts: {},
    hooks: [],
    deprecation: at(served, 'deprecated') === true ? warning : undefined,
    reconciledAs: undefined,
  }
}

/** Upjet lists the provider's short name as a category, after `crossplane` and `managed`. The group has it in full. */
function providerName(crd: ValueMap | undefined, group: string): string {
  const categories = stringsAt(crd, 'spec', 'names', 'categories')
  const short = categories.find((name) => name !== 'crossplane' && name !== 'managed')
  const labels = group.split('.')
  if (short !== undefined && labels.includes(short)) return short
  return (labels.length > 3 ? labels[1] : short) ?? labels[0]!
}

function descriptionsIn(schema: Value | undefined): string[] {
  if (!isMap(schema)) return []
  return [stringAt(schema, 'description') ?? [], Object.values(schema).flatMap(descriptionsIn)].flat()
}

/** The service that is named after the provider is its root group, as `azure.upbound.io` is. */
function siblingGroup(group: string, provider: string, service: string): string {
  if (group.startsWith(`${service}.`)) return group
  const root = group.startsWith(`${provider}.`) ? group : group.slice(group.indexOf('.') + 1)
  return service === provider ? root : `${service}.${root}`
}

type ApiVersionOf = (service?: string) => string

function fieldsOf(schema: Value | undefined, apiVersionOf: ApiVersionOf): Fields {
  const properties = at(schema, 'properties')
  if (!isMap(properties)) return new Map()
  const references = referencesIn(properties, apiVersionOf)
  const companions = new Set([...references.values()].flatMap(({ refName, selectorName }) => [refName, selectorName]))
  const required = new Set(listAt(schema, 'required'))
  const names = Object.keys(properties).filter((name) => !companions.has(name))
  return new Map(
    names.sort().map((name): [string, Field] => {
      const secret = name.endsWith('SecretRef') ? secretType(own(properties, name)) : undefined
      const type = secret ?? typeOf(own(properties, name), apiVersionOf)
      const reference = references.get(name)
      const field = {
        name,
        tfName: tfNameOf(secret === undefined ? name : name.slice(0, -'SecretRef'.length)),
        goName: capitalised(name),
        type,
        embedded: type.kind === 'object',
        nullWhenUnset: false,
        omitEmpty: !required.has(name),
        required: required.has(name),
      }
      return [name, reference === undefined ? field : { ...field, reference }]
    }),
  )
}

/** By the name of the field that each fills. A ref is known by having a selector beside it. */
function referencesIn(properties: ValueMap, apiVersionOf: ApiVersionOf): Map<string, Reference> {
  const references = new Map<string, Reference>()
  for (const [refName, schema] of Object.entries(properties)) {
    const stem = refName.replace(/Refs?$/, '')
    const selectorName = `${stem}Selector`
    if (stem === refName || !isMap(own(properties, selectorName))) continue
    const [, kind = '', service, field = stem] = REFERENCE.exec(stringAt(schema, 'description') ?? '') ?? []
    const extractor = { kind: 'unknown', name: 'not stated in the CRD' } as const
    references.set(field, { refName, selectorName, apiVersion: apiVersionOf(service), kind, extractor })
  }
  return references
}

function secretType(schema: Value | undefined): FieldType | undefined {
  if (at(schema, 'type') === 'array') return { kind: 'secret', form: 'keys' }
  if (at(schema, 'properties', 'name') === undefined) return undefined
  return { kind: 'secret', form: at(schema, 'properties', 'key') === undefined ? 'whole' : 'key' }
}

function typeOf(schema: Value | undefined, apiVersionOf: ApiVersionOf): FieldType {
  const type = at(schema, 'type')
  if (type === 'string' || type === 'number' || type === 'integer' || type === 'boolean') return { kind: type }
  if (type === 'array') return { kind: 'list', of: typeOf(at(schema, 'items'), apiVersionOf) }
  if (type !== 'object' || at(schema, 'x-kubernetes-preserve-unknown-fields') === true) return { kind: 'any' }
  const values = at(schema, 'additionalProperties')
  if (values !== undefined) return { kind: 'map', of: typeOf(values, apiVersionOf) }
  return { kind: 'object', fields: fieldsOf(schema, apiVersionOf) }
}

function secretPaths(fields: Fields, tfPrefix = '', prefix = ''): [string, string][] {
  return [...fields.values()].flatMap(({ name, tfName, type }): [string, string][] => {
    if (type.kind === 'secret') return [[tfPrefix + tfName, prefix + name]]
    const item = type.kind === 'list' ? type.of : type
    if (item.kind !== 'object') return []
    return secretPaths(item.fields, `${tfPrefix}${tfName}[*].`, `${prefix}${name}${item === type ? '' : '[*]'}.`)
  })
}

function at(value: Value | undefined, ...keys: string[]): Value | undefined {
  return valueAt(value, keys)
}
