import type { Question, RunReply, RunRequest, WorkerReply, WorkerRequest } from './protocol.ts'

/** A worker that says nothing for this long, with work to do, is taken to be stuck. */
const PATIENCE_SECONDS = 30

type Unnumbered<Request> = Request extends unknown ? Omit<Request, 'id'> : never

interface Pending {
  readonly resolve: (value: unknown) => void
  readonly reject: (error: Error) => void
}

/** The page's side of the engine's worker. A worker that crashes or sticks is ended, and the next request starts another. */
export class EngineClient {
  private worker: Worker | undefined
  private readonly pending = new Map<number, Pending>()
  private lastId = 0
  private watchdog: ReturnType<typeof setTimeout> | undefined
  private readonly onLost: (reason: string) => void

  constructor(onLost: (reason: string) => void) {
    this.onLost = onLost
  }

  async run(request: RunRequest): Promise<RunReply | undefined> {
    const packsUrl = new URL('catalog/', document.baseURI).href
    return (await this.send({ type: 'run', request, packsUrl })) as RunReply | undefined
  }

  /** Undefined when the worker no longer has that run. */
  query(run: number | undefined, question: Question): Promise<unknown> {
    return this.send({ type: 'query', run, question })
  }

  get isIdle(): boolean {
    return this.pending.size === 0
  }

  /** Ends the worker. What it was asked resolves to undefined. A module that failed to load is tried anew in the next. */
  stop(): void {
    this.worker?.terminate()
    this.worker = undefined
    for (const { resolve } of this.pending.values()) resolve(undefined)
    this.pending.clear()
    this.watch()
  }

  private send(request: Unnumbered<WorkerRequest>): Promise<unknown> {
    const id = ++this.lastId
    return new Promise((resolve, reject) => {
      this.pending.set(id, { resolve, reject })
      if (this.pending.size === 1) this.watch()
      ;(this.worker ??= this.start()).postMessage({ ...request, id })
    })
  }

  private start(): Worker {
    const worker = new Worker(new URL('./engine.worker.ts', import.meta.url), { type: 'module' })
    worker.onmessage = ({ data }: MessageEvent<WorkerReply>): void => this.receive(data)
    worker.onerror = (): void => this.lose('The engine crashed or could not be loaded.')
    return worker
  }

  private receive(reply: WorkerReply): void {
    const pending = this.pending.get(reply.id)
    this.pending.delete(reply.id)
    this.watch()
    if (reply.type === 'failed') pending?.reject(new Error(reply.message))
    else pending?.resolve(reply.type === 'done' ? reply.value : undefined)
  }

  private watch(): void {
    clearTimeout(this.watchdog)
    if (this.pending.size === 0) return
    const reason = `The engine gave no answer in ${PATIENCE_SECONDS} seconds, and was stopped.`
    this.watchdog = setTimeout(() => this.lose(reason), PATIENCE_SECONDS * 1000)
  }

  private lose(reason: string): void {
    this.stop()
    this.onLost(reason)
  }
}
