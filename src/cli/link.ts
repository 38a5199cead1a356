import { BUNDLED_SETTINGS } from '../engine/bundled-packs.ts'
import { runSimulation } from '../engine/simulate.ts'
import { writeLink } from '../share/link.ts'
import { redact } from '../share/redact/index.ts'
import { findSecrets } from '../share/redact/secrets.ts'
import { resultOf } from '../share/result.ts'
import { ShareError, type Snapshot } from '../share/snapshot.ts'
import { counted } from '../trace/wording.ts'
import type { Arguments } from './arguments.ts'
import { Failure, type Status } from './failure.ts'
import { readInputs } from './inputs/index.ts'
import { asFiles, workspaceName } from './inputs/input.ts'
import { jsonLines } from './json.ts'
import { selfContained } from './self-contained.ts'
import type { Terminal } from './terminal.ts'

/** Where `npm start` serves the page. */
const LOCAL_PREVIEW = 'http://localhost:4173/'

function baseOf(args: Arguments, { streams }: Terminal): string {
  const base = args.last('base') ?? (streams.env.PATCHBAY_URL || LOCAL_PREVIEW)
  if (!/^https?:\/\//i.test(base) || !URL.canParse(base)) {
    throw new Failure(`a link's base is the page's URL, starting with https:// or http://, and not "${base}".`)
  }
  return new URL(base).href.replace(/#.*/, '')
}

function warnOfSecrets({ files }: Snapshot, terminal: Terminal): void {
  const { size } = new Set(findSecrets(files).map(({ value }) => value))
  if (size === 0) return
  terminal.note(`Anyone with this link can read ${counted(size, 'secret value')} in it. --redact gives stand-ins.`)
}

export async function main(args: Arguments, terminal: Terminal): Promise<Status> {
  const base = baseOf(args, terminal)
  const inputs = await readInputs(args, terminal)
  const whole = {
    name: args.last('name') ?? workspaceName(inputs),
    files: await selfContained({ files: asFiles(inputs), args, terminal }),
    view: {},
  }
  const snapshot = args.has('redact') ? redact(whole, { words: [], kept: [] }).snapshot : whole
  if (snapshot === whole) warnOfSecrets(whole, terminal)
  const { files } = snapshot
  const result = resultOf((await runSimulation(files, BUNDLED_SETTINGS)).run)
  try {
    const url = `${base}#${writeLink(snapshot, result)}`
    terminal.print('stdout', args.has('json') ? jsonLines({ url, files: files.map(({ name }) => name) }) : [url])
    return 0
  } catch (error) {
    throw error instanceof ShareError ? new Failure(error.message, 1) : error
  }
}
