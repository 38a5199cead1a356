import { BUNDLED_SETTINGS } from '../engine/bundled-packs.ts'
import { runSimulation } from '../engine/simulate.ts'
import { writeLink } from '../share/link.ts'
import { redact } from '../share/redact/index.ts'
import { findSecrets } from '../share/redact/secrets.ts'
import { resultOf } from '../share/result.ts'
import { ShareError, type Snapshot } from '../share/snapshot.ts'
import type { Arguments } from './arguments.ts'
import { Failure, type Status } from './failure.ts'
import { readInputs } from './inputs/index.ts'
import { asFiles, workspaceName } from './inputs/input.ts'
import { jsonLines } from './json.ts'
import { selfContained } from './self-contained.ts'
import { counted } from './story.ts'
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

/** Gives secrets stand-ins, which a run can use as it did the real ones. Accounts and hosts stay. */
function withoutSecrets(snapshot: Snapshot, terminal: Terminal): Snapshot {
  const secrets = new Set(findSecrets(snapshot.files).map(({ value }) => value))
  if (secrets.size === 0) return snapshot
  const kept = redact(snapshot, { words: [], kept: [] })
    .replacements.map(({ value }) => value)
    .filter((value) => !secrets.has(value))
  terminal.note(`The link has stand-ins for ${counted(secrets.size, 'secret value')}. --show-secrets keeps them.`)
  return redact(snapshot, { words: [], kept }).snapshot
}

export async function main(args: Arguments, terminal: Terminal): Promise<Status> {
  const base = baseOf(args, terminal)
  const inputs = await readInputs(args, terminal)
  const whole = {
    name: args.last('name') ?? workspaceName(inputs),
    files: await selfContained({ files: asFiles(inputs), args, terminal }),
    view: {},
  }
  const snapshot = args.has('show-secrets') ? whole : withoutSecrets(whole, terminal)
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
