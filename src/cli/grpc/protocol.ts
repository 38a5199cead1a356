import protobuf, { type INamespace } from 'protobufjs'

// Crossplane's RunFunction protocol, as far as a caller needs it. Only field numbers and wire types cross the wire, so
// the names are ours. A map is declared as the list of entries that it is on the wire, which is safe for any key, and an
// enum as its number.

export interface Entry<T> {
  readonly key?: string
  readonly value?: T
}

export interface WireStruct {
  readonly fields?: readonly Entry<WireValue>[]
}

export interface WireValue {
  readonly nil?: number
  readonly number?: number
  readonly string?: string
  readonly bool?: boolean
  readonly struct?: WireStruct
  readonly list?: { readonly values?: readonly WireValue[] }
}

export interface WireResource {
  readonly resource?: WireStruct
  /** In base64. */
  readonly connectionDetails?: readonly Entry<string>[]
  readonly ready?: number
}

export interface WireState {
  readonly composite?: WireResource
  readonly resources?: readonly Entry<WireResource>[]
}

export interface WireSelector {
  readonly apiVersion?: string
  readonly kind?: string
  readonly matchName?: string
  readonly matchLabels?: { readonly labels?: readonly Entry<string>[] }
  readonly namespace?: string
}

export interface WireRequest {
  readonly meta?: { readonly tag?: string; readonly capabilities?: readonly number[] }
  readonly observed?: WireState
  readonly desired?: WireState
  readonly input?: WireStruct
  readonly context?: WireStruct
  readonly extraResources?: readonly Entry<{ readonly items?: readonly WireResource[] }>[]
  readonly credentials?: readonly Entry<{ readonly secret?: { readonly data?: readonly Entry<string>[] } }>[]
  readonly requiredResources?: readonly Entry<{ readonly items?: readonly WireResource[] }>[]
  readonly requiredSchemas?: readonly Entry<{ readonly openApi?: WireStruct }>[]
}

interface WireRemark {
  readonly reason?: string
  readonly message?: string
  readonly target?: number
}

export interface WireResponse {
  readonly desired?: WireState
  readonly results?: readonly (WireRemark & { readonly severity?: number })[]
  readonly context?: WireStruct
  readonly requirements?: {
    readonly extraResources?: readonly Entry<WireSelector>[]
    readonly resources?: readonly Entry<WireSelector>[]
    readonly schemas?: readonly Entry<WireSelector>[]
  }
  readonly conditions?: readonly (WireRemark & { readonly type?: string; readonly status?: number })[]
}

/** Each message's fields, numbered from 1 in this order. `[]T` is a list, and `{}T` a map with string keys. */
const MESSAGES: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  Request: {
    meta: 'Meta',
    observed: 'State',
    desired: 'State',
    input: 'Struct',
    context: 'Struct',
    extraResources: '{}Resources',
    credentials: '{}Credentials',
    requiredResources: '{}Resources',
    requiredSchemas: '{}Schema',
  },
  Response: {
    meta: 'bytes',
    desired: 'State',
    results: '[]Result',
    context: 'Struct',
    requirements: 'Requirements',
    conditions: '[]Condition',
  },
  Meta: { tag: 'string', capabilities: '[]int32' },
  State: { composite: 'Resource', resources: '{}Resource' },
  Resource: { resource: 'Struct', connectionDetails: '{}bytes', ready: 'int32' },
  Resources: { items: '[]Resource' },
  Credentials: { secret: 'Secret' },
  Secret: { data: '{}bytes' },
  Schema: { openApi: 'Struct' },
  Result: { severity: 'int32', message: 'string', reason: 'string', target: 'int32' },
  Condition: { type: 'string', status: 'int32', reason: 'string', message: 'string', target: 'int32' },
  Requirements: { extraResources: '{}Selector', resources: '{}Selector', schemas: '{}Selector' },
  Selector: { apiVersion: 'string', kind: 'string', matchName: 'string', matchLabels: 'Labels', namespace: 'string' },
  Labels: { labels: '{}string' },
  Struct: { fields: '{}Value' },
  Value: { nil: 'int32', number: 'double', string: 'string', bool: 'bool', struct: 'Struct', list: 'List' },
  List: { values: '[]Value' },
}

/** Every single field is a choice of its own, so that a zero, a false and an empty string are sent and seen. */
function describe(): INamespace {
  const nested: NonNullable<INamespace['nested']> = {}
  function declare(name: string, members: Readonly<Record<string, string>>): string {
    const fields = Object.entries(members).map(([field, spelled], index) => {
      const [, shape, item = ''] = /^(\W*)(\w+)$/.exec(spelled)!
      const type = shape === '{}' ? declare(`EntryOf${item}`, { key: 'string', value: item }) : item
      return [field, { id: index + 1, type, ...(shape && { rule: 'repeated' }) }] as const
    })
    const single = fields.filter(([, { rule }]) => !rule).map(([field]) => [`_${field}`, { oneof: [field] }])
    nested[name] = { fields: Object.fromEntries(fields), oneofs: Object.fromEntries(single) }
    return name
  }
  for (const [name, members] of Object.entries(MESSAGES)) declare(name, members)
  return { nested }
}

// Each level of an object is three messages, so the library's own limit of 100 would refuse an ordinary schema.
protobuf.util.recursionLimit = protobuf.Reader.recursionLimit = 1000

const root = protobuf.Root.fromJSON(describe())

export interface Codec<Message> {
  readonly encode: (message: Message) => Buffer
  readonly decode: (bytes: Buffer) => Message
}

function codec<Message extends object>(name: string): Codec<Message> {
  const type = root.lookupType(name)
  return {
    encode: (message) => Buffer.from(type.encode(type.fromObject(message)).finish()),
    decode: (bytes) => type.toObject(type.decode(bytes), { bytes: String }) as Message,
  }
}

export const REQUEST: Codec<WireRequest> = codec('Request')
export const RESPONSE: Codec<WireResponse> = codec('Response')

/** The two versions have the same messages. Older functions serve only the second. */
export const PATHS: readonly string[] = ['v1', 'v1beta1'].map(
  (version) => `/apiextensions.fn.proto.${version}.FunctionRunnerService/RunFunction`,
)
