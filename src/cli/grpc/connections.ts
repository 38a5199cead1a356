import { createHash } from 'node:crypto'
import { Client, credentials, status, type ServiceError } from '@grpc/grpc-js'
import type { RunFunctionRequest, RunFunctionResponse } from '../../compose/function.ts'
import { fatalOf } from '../../compose/pipeline/call.ts'
import { GoError } from '../../go/error.ts'
import { listAt, mapAt, stringAt } from '../../go/path.ts'
import type { Value } from '../../go/value.ts'
import { typeOf } from '../../kube/object.ts'
import type { TypeRef } from '../../trace/place.ts'
import { fromEntries, fromResponse, fromSelector, toEntries, toRequest, toStruct } from './messages.ts'
import { PATHS, REQUEST, RESPONSE, type WireRequest, type WireResponse } from './protocol.ts'
import { schemaOf, type Schemas } from './schemas.ts'

/** In milliseconds. */
export interface Patience {
  readonly connect: number
  readonly call: number
}

/** That it lists capabilities; required resources; credentials; conditions; required schemas. */
const CAPABILITIES = [1, 2, 3, 4, 5]
const MAX_SCHEMA_CHANGES = 5
const CHANNEL = {
  'grpc.enable_http_proxy': 0,
  'grpc.initial_reconnect_backoff_ms': 100,
  'grpc.service_config_disable_resolution': 1,
}

/** In the words of Go's gRPC. */
function rpcError({ code, details }: ServiceError): GoError {
  const name = status[code].replace(
    /_?([A-Z])([A-Z]*)/g,
    (_all, first: string, rest: string) => first + rest.toLowerCase(),
  )
  return new GoError(`rpc error: code = ${name} desc = ${details}`)
}

function declaredSchemas(entry: Value): [string, TypeRef][] {
  return listAt(entry, 'requirements', 'requiredSchemas').map((each) => [
    stringAt(each, 'requirementName') ?? '',
    typeOf(mapAt(each) ?? {}),
  ])
}

/** The function servers of one run. They are called without TLS, as the real command calls them. */
export class Connections {
  readonly #patience: Patience
  readonly #schemas: Schemas
  readonly #opened: Client[] = []
  /** A target that did not answer is not waited for again. */
  readonly #ready = new Map<string, Promise<Client>>()
  readonly #stalled = new Map<string, GoError>()

  constructor(patience: Patience, schemas: Schemas) {
    this.#patience = patience
    this.#schemas = schemas
  }

  /** Calls a pipeline step's function, again while it asks for other schemas. Throws a `GoError`. */
  async run(target: string, request: RunFunctionRequest, entry: Value): Promise<RunFunctionResponse> {
    let wire = toRequest(request)
    let asked: [string, TypeRef][] = []
    for (let changes = 0; changes <= MAX_SCHEMA_CHANGES; changes++) {
      const requiredSchemas = toEntries(new Map([...declaredSchemas(entry), ...asked]), (type) => {
        const schema = schemaOf(this.#schemas, type)
        return { openApi: schema && toStruct(schema) }
      })
      const answer = await this.#call(target, { ...wire, requiredSchemas })
      const response = fromResponse(answer)
      const wanted = [...fromEntries(answer.requirements?.schemas, fromSelector)].sort(([a], [b]) => (a < b ? -1 : 1))
      if (fatalOf(response) !== undefined || JSON.stringify(wanted) === JSON.stringify(asked)) return response
      asked = wanted
      wire = { ...wire, context: answer.context }
    }
    throw new GoError(`requirements didn't stabilize after the maximum number of iterations (${MAX_SCHEMA_CHANGES})`)
  }

  close(): void {
    for (const client of this.#opened) client.close()
  }

  #connect(target: string): Promise<Client> {
    const unreachable = new GoError(
      `rpc error: code = Unavailable desc = no function answers at ${target}. Start it there with --insecure`,
    )
    return new Promise((resolve, reject) => {
      try {
        const client = new Client(target, credentials.createInsecure(), CHANNEL)
        this.#opened.push(client)
        client.waitForReady(Date.now() + this.#patience.connect, (error) =>
          error ? reject(unreachable) : resolve(client),
        )
      } catch {
        reject(unreachable)
      }
    })
  }

  async #call(target: string, request: WireRequest): Promise<WireResponse> {
    if (this.#stalled.has(target)) throw this.#stalled.get(target)!
    if (!this.#ready.has(target)) this.#ready.set(target, this.#connect(target))
    const client = await this.#ready.get(target)!
    const tag = createHash('sha256').update(REQUEST.encode(request)).digest('hex')
    const tagged = { ...request, meta: { tag, capabilities: CAPABILITIES } }
    const options = { deadline: Date.now() + this.#patience.call }
    for (let version = 0; ; version++) {
      const [error, response] = await new Promise<[ServiceError | null, WireResponse | undefined]>((resolve) => {
        client.makeUnaryRequest(PATHS[version]!, REQUEST.encode, RESPONSE.decode, tagged, options, (failure, value) =>
          resolve([failure, value]),
        )
      })
      if (error === null) return response ?? {}
      if (error.code === status.UNIMPLEMENTED && version + 1 < PATHS.length) continue
      // Every later round would wait as long.
      if (error.code === status.DEADLINE_EXCEEDED) this.#stalled.set(target, rpcError(error))
      throw rpcError(error)
    }
  }
}
