import type { FunctionRunner } from '../../compose/control.ts'
import { BUNDLED_SETTINGS } from '../../engine/bundled-packs.ts'
import type { Settings } from '../../engine/settings.ts'
import { parseDuration } from '../../go/duration.ts'
import { nameOf } from '../../kube/object.ts'
import { documentsOf } from '../../workspace/workspace.ts'
import type { Arguments } from '../arguments.ts'
import { Failure } from '../failure.ts'
import type { InputFile } from '../inputs/input.ts'
import type { Terminal } from '../terminal.ts'
import type { Connections, Patience } from './connections.ts'
import { chooseTarget } from './target.ts'

export interface Caller {
  readonly files: readonly InputFile[]
  readonly args: Arguments
  readonly terminal: Terminal
  readonly isWary?: boolean
}

/** A function that was started along with the command gets a moment to listen. `--timeout` gives it all of its time. */
const DEFAULT_PATIENCE: Patience = { connect: 5000, call: 60_000 }
const LONGEST_TIMER = 2 ** 31 - 1

const noted = new WeakMap<Terminal, Set<string>>()

function patienceOf(args: Arguments): Patience {
  const timeout = args.last('timeout')
  if (timeout === undefined) return DEFAULT_PATIENCE
  try {
    const milliseconds = Math.min(Number(parseDuration(timeout)) / 1e6, LONGEST_TIMER)
    return { connect: milliseconds, call: milliseconds }
  } catch {
    throw new Failure(`--timeout takes a duration such as 30s or 2m, and not "${timeout}".`)
  }
}

function noteOnce(terminal: Terminal, text: string): void {
  const said = noted.get(terminal) ?? new Set()
  if (!said.has(text)) terminal.note(text)
  noted.set(terminal, said.add(text))
}

/** Gives `work` the settings with which the engine calls Development functions, and hangs up after it. */
export async function withFunctions<T>(caller: Caller, work: (settings: Settings) => Promise<T>): Promise<T> {
  const { files, args, terminal, isWary = false } = caller
  const [overrides, patience] = [args.pairs('function-annotations'), patienceOf(args)]
  const folder = args.last('required-schemas')
  const schemas = folder === undefined ? [] : await (await import('./schemas.ts')).readSchemas(folder)
  if (args.has('no-dial')) return work(BUNDLED_SETTINGS)
  const ownFiles = new Set(files.filter(({ origin }) => origin !== 'shared').map(({ name }) => name))
  let connections: Connections | undefined
  const runner: FunctionRunner = async (name, request, { workspace, entry, isBuiltIn }) => {
    const declared = documentsOf(workspace, 'functions').filter(({ value }) => nameOf(value) === name)
    const [own, shared] = [true, false].map(
      (wanted) => declared.find(({ source }) => ownFiles.has(source.range.file) === wanted)?.value,
    )
    const choice = chooseTarget({ own, shared, overrides, isBuiltIn, isWary })
    if ('target' in choice) {
      connections ??= new (await import('./connections.ts')).Connections(patience, schemas)
      return connections.run(choice.target, request, entry)
    }
    const isNews = !args.has('quiet') && !(isWary && isBuiltIn)
    if (choice.refusal !== undefined && isNews)
      noteOnce(terminal, `${name} is not called over gRPC: ${choice.refusal}.`)
    return undefined
  }
  try {
    return await work({ ...BUNDLED_SETTINGS, runner })
  } finally {
    connections?.close()
  }
}
