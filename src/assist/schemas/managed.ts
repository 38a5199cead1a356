import { nestedAttributes, type Attribute, type Attributes } from '../../catalog/attribute.ts'
import type { Field, Fields, FieldType } from '../../catalog/field.ts'
import type { KindFacts } from '../../catalog/kind.ts'
import { compact } from '../../go/value.ts'
import { FLAG, listOf, objectOf, STRING, STRING_MAP, strings, type Schema } from '../../kube/schema/schema.ts'
import { groupOf, type TypeRef } from '../../trace/place.ts'
import { plain, type Described, type Notes } from './notes.ts'
import { CONDITIONS, INTEGER, mapOf, OPEN } from './object.ts'

const POLICY = objectOf(strings('resolution', 'resolve'))

const NOTES: Notes = {
  spec: 'What you ask for.',
  status: 'What the provider reports.',
  forProvider: 'The settings of the cloud object, which the provider keeps it to.',
  initProvider: 'Settings that count at creation only. Later drift in them is left alone.',
  atProvider: 'The cloud object as the provider last read it.',
  observedGeneration: 'The generation of the spec that the status speaks of.',
  'spec.providerConfigRef': 'The credentials to use. Without it, those named default.',
  'providerConfigRef.kind': { about: 'Their kind.', choices: plain('ClusterProviderConfig', 'ProviderConfig') },
  'spec.managementPolicies': {
    about: 'What the provider may do.',
    choices: {
      '*': 'Everything. This is the default.',
      Observe: 'Read the cloud object.',
      Create: 'Create it.',
      Update: 'Change it.',
      Delete: 'Delete it with this resource.',
      LateInitialize: 'Copy its settings into the fields of forProvider that are unset.',
    },
  },
  'spec.deletionPolicy': {
    about: 'What becomes of the cloud object when this resource is deleted.',
    choices: { Delete: 'It is deleted. This is the default.', Orphan: 'It is left.' },
  },
  'spec.writeConnectionSecretToRef': 'The Secret that gets the connection details.',
  matchControllerRef: 'Selects only among the resources of the same XR.',
  matchLabels: 'Selects a resource that has all these labels.',
  'policy.resolve': {
    about: 'When the reference is resolved.',
    choices: { IfNotPresent: 'Only while the field is empty. This is the default.', Always: 'In every reconcile.' },
  },
  'policy.resolution': {
    about: 'Whether the reference must resolve.',
    choices: { Required: 'The reconcile fails until it does. This is the default.', Optional: 'It need not.' },
  },
}

function describe({ tfName, reference }: Field, attribute: Attribute | undefined): string {
  const sentences = [
    tfName === undefined ? 'It does not reach Terraform.' : `Terraform’s ${tfName}.`,
    attribute?.deprecated && 'Deprecated.',
    attribute?.forceNew && 'A change needs a replacement, which Upjet refuses.',
    attribute?.conflictsWith?.length && `It conflicts with ${attribute.conflictsWith.join(', ')}.`,
    reference && `${reference.refName} or ${reference.selectorName} can fill it from the kind ${reference.kind}.`,
  ]
  return sentences.filter(Boolean).join(' ')
}

function secretReference(namespaced: boolean, ...more: string[]): Schema {
  const names = ['name', ...(namespaced ? [] : ['namespace']), ...more]
  return objectOf(strings(...names), ...names)
}

/** Turns one kind's field trees into schemas. */
class Converter {
  readonly #namespaced: boolean

  constructor(namespaced: boolean) {
    this.#namespaced = namespaced
  }

  /** Its properties are made when first asked for: the trees of some kinds are huge. */
  struct(fields: Fields, attributes: Attributes | undefined, required: readonly string[] = []): Schema {
    let properties: Schema | undefined
    const make = (): Schema => Object.fromEntries([...fields.values()].flatMap((f) => this.members(f, attributes)))
    return {
      type: 'object',
      required: [...required, ...[...fields.values()].filter((field) => field.required).map(({ name }) => name)],
      get properties(): Schema {
        return (properties ??= make())
      },
    }
  }

  /** A field, and its reference and selector. */
  private members(field: Field, attributes: Attributes | undefined): [string, Schema][] {
    const { name, type, reference } = field
    const attribute = attributes?.get(field.tfName ?? '')
    const schema = this.type(type, attribute && nestedAttributes(attribute.type))
    // A spread would make the properties.
    const facts = compact({ description: describe(field, attribute), default: field.default })
    const own: [string, Schema] = [name, Object.assign(schema, facts)]
    if (reference === undefined) return [own]
    const common = { ...(this.#namespaced && { namespace: STRING }), policy: POLICY }
    const ref = objectOf({ name: STRING, ...common }, 'name')
    const selector = objectOf({ matchControllerRef: FLAG, matchLabels: STRING_MAP, ...common })
    const fills = `Fills ${name} from the kind ${reference.kind}`
    return [
      own,
      [reference.refName, { ...(type.kind === 'list' ? listOf(ref) : ref), description: `${fills}, by name.` }],
      [reference.selectorName, { ...selector, description: `${fills}, by labels or by owner.` }],
    ]
  }

  /** Always a new object. */
  private type(type: FieldType, attributes: Attributes | undefined): Schema {
    switch (type.kind) {
      case 'object':
        return this.struct(type.fields, attributes)
      case 'list':
        return listOf(this.type(type.of, attributes))
      case 'map':
        return mapOf(this.type(type.of, attributes))
      case 'secret': {
        const reference = secretReference(this.#namespaced, ...(type.form === 'whole' ? [] : ['key']))
        return type.form === 'keys' ? listOf(reference) : reference
      }
      case 'any':
        return {}
      default:
        return { type: type.kind }
    }
  }
}

/** What every managed resource has around its provider's own fields. */
function envelope(
  namespaced: boolean,
  own: Record<string, Schema>,
  atProvider: Schema,
): Record<'spec' | 'status', Schema> {
  const spec = {
    ...own,
    providerConfigRef: objectOf({ name: STRING, ...(namespaced ? { kind: STRING } : { policy: POLICY }) }, 'name'),
    managementPolicies: listOf(STRING),
    ...(!namespaced && { deletionPolicy: STRING }),
    writeConnectionSecretToRef: secretReference(namespaced),
  }
  const status = { atProvider, conditions: CONDITIONS, observedGeneration: INTEGER }
  return { spec: objectOf(spec, 'forProvider'), status: objectOf(status) }
}

export function managedKind(facts: KindFacts): Described {
  const { namespaced, schema, provider } = facts
  const converter = new Converter(namespaced)
  const own = {
    forProvider: converter.struct(facts.forProvider, schema.attributes, facts.requiredParameters),
    initProvider: converter.struct(facts.initProvider, schema.attributes),
  }
  const fields = envelope(namespaced, own, converter.struct(facts.atProvider, undefined))
  const description = `Terraform’s ${schema.type}${provider.release ? `, as ${provider.release} has it` : ''}.`
  return { schema: { ...objectOf(fields), description }, notes: NOTES }
}

const PROVIDER_GROUP = /(?<!^(?:pkg|apiextensions|protection|ops)|\.fn)\.(?:crossplane|upbound)\.io$/

export function isProviderKind({ apiVersion, kind }: TypeRef): boolean {
  return PROVIDER_GROUP.test(groupOf(apiVersion)) && !kind.endsWith('ProviderConfig')
}

/** A managed resource that the catalogue lacks. It may have more fields than those given. */
export function looseManagedKind(
  apiVersion: string,
  forProvider: Record<string, Schema> = {},
  atProvider = forProvider,
  notes: Notes = {},
): Described {
  const loose = (schema: Schema): Schema => ({ ...schema, ...OPEN })
  const { spec, status } = envelope(
    apiVersion.includes('.m.'),
    { forProvider: loose(objectOf(forProvider)) },
    loose(objectOf(atProvider)),
  )
  return { schema: objectOf({ spec: loose(spec), status: loose(status) }), notes: { ...NOTES, ...notes } }
}
