import { DEFAULT_SEED, DEFAULT_START_TIME, type Settings } from '../../engine/settings.ts'
import { runSimulation } from '../../engine/simulate.ts'
import { stepAt } from '../../explain/anchor.ts'
import { caveatsOf } from '../../explain/caveats.ts'
import { rosterOf } from '../../explain/roster.ts'
import { loadOnce } from '../../go/load-once.ts'
import { packLoader } from './packs.ts'
import type { Question, RunReply, RunRequest, WorkerReply, WorkerRequest } from './protocol.ts'
import type { Session } from './session.ts'

type Queries = Record<string, (session: Session | Settings, args: unknown) => unknown>

const QUERIES = import.meta.glob<Queries>('../*/queries.ts')

let session: Session | undefined
let settings: Settings | undefined

function settingsFor(packsUrl: string): Settings {
  return { seed: DEFAULT_SEED, startTime: DEFAULT_START_TIME, loadPack: packLoader(packsUrl), parseCache: new Map() }
}

async function consult(given: Session | Settings, { folder, name, args }: Question): Promise<unknown> {
  const queries = await loadOnce(QUERIES[`../${folder}/queries.ts`]!)
  return queries[name]!(given, args)
}

/** A question that fails is left out. The page then asks it alone, and hears why. */
async function answersTo(expected: RunRequest['expected'], given: Session): Promise<RunReply['answers']> {
  const answers = new Map<string, unknown>()
  await Promise.allSettled(Array.from(expected, async ([key, each]) => answers.set(key, await consult(given, each))))
  return answers
}

async function run(id: number, request: RunRequest, settings: Settings): Promise<RunReply> {
  const { run, diagnostics, result } = await runSimulation(request.files, settings)
  if (result === undefined) return { diagnostics, summary: undefined, answers: new Map() }
  session = { id, run, diagnostics, settings }
  const phases = result.map(({ verdict, rounds }) => ({ verdict, rounds }))
  const step = request.anchor === undefined ? 0 : stepAt(run.trace, request.anchor).id
  return {
    diagnostics,
    summary: { id, phases, caveats: caveatsOf(run.trace), isEmpty: rosterOf(run).members.length === 0, step },
    answers: step === request.step ? await answersTo(request.expected, session) : new Map(),
  }
}

async function answer(request: WorkerRequest): Promise<WorkerReply> {
  const { id } = request
  if (request.type === 'run') {
    return { id, type: 'done', value: await run(id, request.request, (settings ??= settingsFor(request.packsUrl))) }
  }
  const given = request.run === undefined ? settings : session
  if (given === undefined || (request.run !== undefined && request.run !== session?.id)) return { id, type: 'outdated' }
  return { id, type: 'done', value: await consult(given, request.question) }
}

self.onmessage = async ({ data }: MessageEvent<WorkerRequest>): Promise<void> => {
  try {
    self.postMessage(await answer(data))
  } catch (error) {
    self.postMessage({ id: data.id, type: 'failed', message: String(error) } satisfies WorkerReply)
  }
}
