import { ENGINE_VERSION } from '../engine/version.ts'
import { Arguments, suggestion } from './arguments.ts'
import { COMMANDS, COMMON_FLAGS } from './commands.ts'
import { Failure, type Status } from './failure.ts'
import type { Terminal } from './terminal.ts'

async function dispatch(words: readonly string[], terminal: Terminal): Promise<Status> {
  const flags = words.includes('--') ? words.slice(0, words.indexOf('--')) : words
  if (words[0] === 'version' || words[0] === '-v' || flags.includes('--version')) {
    terminal.print('stdout', [ENGINE_VERSION])
    return 0
  }
  const wantsHelp = words[0] === 'help' || flags.includes('--help') || flags.includes('-h')
  const [name, ...rest] = wantsHelp ? words.filter((word) => word !== 'help' && !word.startsWith('-')) : words
  if (name === undefined) {
    terminal.print(wantsHelp ? 'stdout' : 'stderr', (await import('./help.ts')).overview())
    return wantsHelp ? 0 : 2
  }
  const command = COMMANDS.get(name)
  if (command === undefined) {
    throw new Failure(`there is no command "${name}".${suggestion(name, COMMANDS.keys()) || ' See patchbay --help.'}`)
  }
  if (wantsHelp) {
    terminal.print('stdout', (await import('./help.ts')).commandHelp(name, command))
    return 0
  }
  const args = new Arguments(rest, { ...COMMON_FLAGS, ...command.flags })
  if (args.paths.length === 0) {
    throw new Failure(`${name} needs a file, a folder, - or a link. See patchbay ${name} --help.`)
  }
  return (await command.load()).main(args, terminal)
}

/** Runs a command line, and gives its exit status. It never throws. */
export async function run(words: readonly string[], terminal: Terminal): Promise<Status> {
  try {
    return await dispatch(words, terminal)
  } catch (error) {
    terminal.error(error instanceof Failure ? error.message : `this is a fault in Patchbay: ${(error as Error).stack}`)
    return error instanceof Failure ? error.status : 1
  }
}
