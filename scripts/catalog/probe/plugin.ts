import { spawn, type ChildProcess } from 'node:child_process'
import { once } from 'node:events'
import { connect, type ClientHttp2Session } from 'node:http2'
import { createConnection } from 'node:net'
import { createInterface } from 'node:readline'
import { decode, encode, type Datum, type DatumMap } from './msgpack.ts'
import { encodeMessage, Message } from './protobuf.ts'

export interface Diagnostic {
  readonly summary: string
  readonly detail: string
}

export interface Plan {
  readonly planned: Datum
  /** Dotted, with no indexes or keys. The plugin SDK cuts a path short at the first set. */
  readonly replaced: readonly string[]
  readonly sdk: boolean
}

/** The two questions that a probe asks. Each answer is undefined when the provider refuses, crashes or hangs. */
interface Oracle {
  plan(type: string, prior: DatumMap | null, config: DatumMap): Promise<Plan | undefined>
  validate(type: string, config: DatumMap): Promise<Diagnostic[] | undefined>
}

export interface Launch {
  readonly binary: string
  readonly environment: Readonly<Record<string, string>>
  readonly configuration: DatumMap
}

/** The constants with which Terraform starts any plugin of protocol 5. */
const HANDSHAKE = {
  TF_PLUGIN_MAGIC_COOKIE: 'd602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2',
  PLUGIN_PROTOCOL_VERSIONS: '5',
}
const CALL_TIMEOUT_MS = 60_000
const ERROR_SEVERITY = 1

/**
 * A provider's binary, spoken to as Terraform does. OpenTofu would validate before it plans, and so refuse made-up
 * values, and one crash would lose its whole batch. Field numbers are those of `tfplugin5.proto`.
 */
export class Plugin implements Oracle {
  readonly #launch: Launch
  #running: { process: ChildProcess; session: ClientHttp2Session } | undefined
  crashes = 0

  constructor(launch: Launch) {
    this.#launch = launch
  }

  async plan(type: string, prior: DatumMap | null, config: DatumMap): Promise<Plan | undefined> {
    const proposed = dynamic(config)
    const reply = await this.#call('PlanResourceChange', { 1: type, 2: dynamic(prior), 3: proposed, 4: proposed })
    if (reply === undefined || errorsOf(reply, 4).length > 0) return undefined
    const names = (path: Message): string[] => path.messages(1).map((step) => step.text(1))
    return {
      planned: decode(reply.messages(1)[0]!.bytes(1)[0]!),
      replaced: reply.messages(2).map((path) => names(path).filter(Boolean).join('.')),
      sdk: reply.number(5) === 1,
    }
  }

  async validate(type: string, config: DatumMap): Promise<Diagnostic[] | undefined> {
    const reply = await this.#call('ValidateResourceTypeConfig', { 1: type, 2: dynamic(config) })
    return reply && errorsOf(reply, 1)
  }

  stop(): void {
    this.#running?.session.destroy()
    this.#running?.process.kill('SIGKILL')
    this.#running = undefined
  }

  async #call(method: string, fields: Record<number, string | Buffer>): Promise<Message | undefined> {
    const reply = await request(this.#running?.session ?? (await this.#start()), method, fields)
    if (reply === undefined) {
      this.crashes++
      this.stop()
    }
    return reply
  }

  async #start(): Promise<ClientHttp2Session> {
    const { binary, environment, configuration } = this.#launch
    const process = spawn(binary, { env: { ...environment, ...HANDSHAKE }, stdio: ['ignore', 'pipe', 'ignore'] })
    const lines = createInterface(process.stdout)
    const [greeting] = await Promise.race([once(lines, 'line'), once(process, 'exit')])
    const socket = String(greeting).split('|')[3]
    if (socket === undefined) throw new Error(`${binary} did not start as a Terraform provider.`)
    const session = connect('http://plugin', { createConnection: () => createConnection(socket) })
    // A lost connection shows as a request with no reply.
    session.on('error', () => {})
    this.#running = { process, session }
    const reply = await request(session, 'Configure', { 1: '1.5.5', 2: dynamic(configuration) })
    const errors =
      reply === undefined
        ? 'no reply'
        : errorsOf(reply, 1)
            .map((error) => error.summary)
            .join('; ')
    if (errors !== '') throw new Error(`The provider refused its configuration: ${errors}`)
    return session
  }
}

function dynamic(value: Datum): Buffer {
  return encodeMessage({ 1: encode(value) })
}

function errorsOf(reply: Message, field: number): Diagnostic[] {
  const errors = reply.messages(field).filter((diagnostic) => diagnostic.number(1) === ERROR_SEVERITY)
  return errors.map((error) => ({ summary: error.text(2), detail: error.text(3) }))
}

/** One unary gRPC call: each way, a flag byte and a length before the message. */
function request(
  session: ClientHttp2Session,
  method: string,
  fields: Record<number, string | Buffer>,
): Promise<Message | undefined> {
  if (session.destroyed || session.closed) return Promise.resolve(undefined)
  const body = encodeMessage(fields)
  const frame = Buffer.alloc(5)
  frame.writeUInt32BE(body.length, 1)
  const stream = session.request({
    ':method': 'POST',
    ':path': `/tfplugin5.Provider/${method}`,
    'content-type': 'application/grpc',
    te: 'trailers',
  })
  const chunks: Buffer[] = []
  stream.on('data', (chunk: Buffer) => chunks.push(chunk))
  stream.setTimeout(CALL_TIMEOUT_MS, () => stream.destroy())
  stream.end(Buffer.concat([frame, body]))
  return new Promise((resolve) => {
    stream.on('error', () => resolve(undefined))
    stream.on('close', () => resolve(chunks.length === 0 ? undefined : new Message(Buffer.concat(chunks).subarray(5))))
  })
}
