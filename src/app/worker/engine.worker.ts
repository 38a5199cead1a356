import { DEFAULT_SEED, DEFAULT_START_TIME, type Settings } from '../../engine/settings.ts'
import { runSimulation } from '../../engine/simulate.ts'
import { stepAt } from '../../explain/anchor.ts'
import { caveatsOf } from '../../explain/caveats.ts'
import { rosterOf } from '../../explain/roster.ts'
import { loadOnce } from '../../go/load-once.ts'
import { packLoader } from './packs.ts'
import type { RunReply, RunRequest, WorkerReply, WorkerRequest } from './protocol.ts'
import type { Session } from './session.ts'

type Queries = Record<string, (session: Session | Settings, args: unknown) => unknown>

const QUERIES = import.meta.glob<Queries>('../*/queries.ts')

let session: Session | undefined
let settings: Settings | undefined

function settingsFor(packsUrl: string): Settings {
  return { seed: DEFAULT_SEED, startTime: DEFAULT_START_TIME, loadPack: packLoader(packsUrl), parseCache: new Map() }
}

async function run(id: number, { files, anchor }: RunRequest, settings: Settings): Promise<RunReply> {
  const { run, diagnostics, result } = await runSimulation(files, settings)
  if (result === undefined) return { diagnostics, summary: undefined }
  session = { id, run, diagnostics, settings }
  const phases = result.map(({ verdict, rounds }) => ({ verdict, rounds }))
  const step = anchor === undefined ? 0 : stepAt(run.trace, anchor).id
  return {
    diagnostics,
    summary: { id, phases, caveats: caveatsOf(run.trace), isEmpty: rosterOf(run).members.length === 0, step },
  }
}

async function answer(request: WorkerRequest): Promise<WorkerReply> {
  const { id } = request
  if (request.type === 'run') {
    return { id, type: 'done', value: await run(id, request.request, (settings ??= settingsFor(request.packsUrl))) }
  }
  const queries = await loadOnce(QUERIES[`../${request.folder}/queries.ts`]!)
  const given = request.run === undefined ? settings : session
  if (given === undefined || (request.run !== undefined && request.run !== session?.id)) return { id, type: 'outdated' }
  return { id, type: 'done', value: await queries[request.name]!(given, request.args) }
}

self.onmessage = async ({ data }: MessageEvent<WorkerRequest>): Promise<void> => {
  try {
    self.postMessage(await answer(data))
  } catch (error) {
    self.postMessage({ id: data.id, type: 'failed', message: String(error) } satisfies WorkerReply)
  }
}
