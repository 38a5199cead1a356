import { spawn } from 'node:child_process'
import { existsSync, realpathSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { RUNTIME } from '../../compose/functions/runtime.ts'
import type { FollowedFiles } from '../../share/followed.ts'
import { counted } from '../../trace/wording.ts'
import { MAX_CHARACTERS } from '../../workspace/refusals.ts'
import type { Arguments } from '../arguments.ts'
import { Failure, type Status } from '../failure.ts'
import { pathsRead, readInputs } from '../inputs/index.ts'
import { asFiles, portable, workspaceName } from '../inputs/input.ts'
import { selfContained } from '../self-contained.ts'
import type { Terminal } from '../terminal.ts'
import { servePage } from './server.ts'
import { stampOf, watch } from './watch.ts'

const OPENERS: Partial<Record<NodeJS.Platform, string>> = { darwin: 'open', win32: 'explorer' }

function portOf(args: Arguments): number {
  const port = args.last('port') ?? '0'
  if (!/^\d+$/.test(port) || Number(port) > 65_535) throw new Failure(`--port is from 0 to 65535, and not "${port}".`)
  return Number(port)
}

/** The command is built into `dist/lib`, and the page into `dist/page`. */
function pageFolder(): string {
  const folder = join(dirname(realpathSync(process.argv[1]!)), '../page')
  if (!existsSync(join(folder, 'index.html'))) throw new Failure('the page is not built. Run npm run build.', 1)
  return folder
}

async function readUpdate(args: Arguments, terminal: Terminal): Promise<FollowedFiles> {
  const files = asFiles(await readInputs(args, terminal))
  if (files.reduce((size, { text }) => size + text.length, 0) > MAX_CHARACTERS) {
    throw new Failure(`these files hold more than ${MAX_CHARACTERS} characters, the limit. Name fewer.`, 1)
  }
  const mayDial = args.pairs('function-annotations').has(RUNTIME) || files.some(({ text }) => text.includes(RUNTIME))
  return {
    name: workspaceName(files),
    files: mayDial ? await selfContained({ files, args, terminal }) : files.map(portable),
  }
}

export async function main(args: Arguments, terminal: Terminal): Promise<Status> {
  const [port, folder] = [portOf(args), pageFolder()]
  const list = (): string[] => pathsRead(args)
  const stamp = stampOf(list)
  let update = await readUpdate(args, terminal)
  const server = await servePage(folder, port, update)
  try {
    terminal.print('stdout', [server.url])
    terminal.note(`Following ${counted(update.files.length, 'file')}. Press Ctrl+C to stop.`)
    if (!args.has('no-browser') && terminal.streams.isInteractive('stdout')) {
      spawn(OPENERS[process.platform] ?? 'xdg-open', [server.url], { stdio: 'ignore', detached: true })
        .on('error', () => terminal.note('No browser could be started. Open that address in yours.'))
        .unref()
    }
    return await watch(list, stamp, async () => {
      try {
        update = await readUpdate(args, terminal)
        server.publish(update)
      } catch (error) {
        if (!(error instanceof Failure)) throw error
        terminal.error(error.message)
        server.publish({ ...update, problem: error.message })
      }
    })
  } finally {
    server.close()
  }
}
