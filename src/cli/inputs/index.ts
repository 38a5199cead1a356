import { resolve } from 'node:path'
import type { Role } from '../../workspace/workspace.ts'
import type { Arguments } from '../arguments.ts'
import { Failure } from '../failure.ts'
import type { FlagName } from '../flags.ts'
import type { Terminal } from '../terminal.ts'
import { isFolder, readBytes, readStream } from './disk.ts'
import { candidatesIn, readFolder, yamlIn } from './folder.ts'
import { isOnDisk, type Input } from './input.ts'

const ROLE_FLAGS: readonly (readonly [FlagName, Role])[] = [
  ['xr', 'xr'],
  ['xrd', 'xrd'],
  ['observed-resources', 'observed'],
  ['required-resources', 'required'],
  ['extra-resources', 'required'],
  ['function-credentials', 'credentials'],
]

const LINK = /^(?:https?:\/\/|(?:[^\s#]*#|)(?:src|v\d+)=)/

const piped = new WeakMap<Terminal, Promise<Buffer>>()

interface Source {
  readonly path: string
  readonly role?: Role
}

/** Flags come first, so that a file which is also in a folder gets its flag's role. */
function sourcesOf(args: Arguments): Source[] {
  const flagged = ROLE_FLAGS.flatMap(([flag, role]) => args.all(flag).flatMap((path) => (path ? { path, role } : [])))
  return [...flagged, ...args.paths.map((path) => ({ path }))]
}

async function readSource({ path, role }: Source, terminal: Terminal): Promise<Input[]> {
  if (LINK.test(path)) return (await import('./shared.ts')).linkInputs(path)
  if (path === '-') {
    if (!piped.has(terminal)) piped.set(terminal, readStream('standard input', terminal.streams.stdin()))
    return unwrap({ path: 'stdin.yaml', role, origin: 'piped' }, await piped.get(terminal)!)
  }
  if (!isFolder(path)) return unwrap({ path, role, origin: 'named' }, await readBytes(path))
  if (role === undefined) return readFolder(path)
  return (await Promise.all(yamlIn(path).map((file) => readSource({ path: file, role }, terminal)))).flat()
}

/** A file or a pipe may hold what someone shared: a zip, an issue, or a link that is too long for a command line. */
async function unwrap(input: Omit<Input, 'text'>, bytes: Buffer): Promise<Input[]> {
  const text = bytes.toString()
  if (/^\s*https?:\/\/[^\s#]*#(?:src|v\d+)=/.test(text)) return (await import('./shared.ts')).linkInputs(text)
  if (/\.zip$/i.test(input.path)) return (await import('./shared.ts')).zipInputs(input.path, bytes)
  const issue = text.includes(' patchbay=') ? await (await import('./shared.ts')).issueInputs(text) : undefined
  return issue ?? [{ ...input, text }]
}

/** All that the command line names, each file once. */
export async function readInputs(args: Arguments, terminal: Terminal): Promise<Input[]> {
  const sources = sourcesOf(args)
  if (sources.filter(({ path }) => path === '-').length > 1) throw new Failure('standard input can be read only once.')
  const seen = new Set<string>()
  const inputs: Input[] = []
  for (const source of sources) {
    for (const input of await readSource(source, terminal)) {
      if (isOnDisk(input) && seen.has(resolve(input.path))) continue
      if (isOnDisk(input)) seen.add(resolve(input.path))
      inputs.push(input)
    }
  }
  if (inputs.length === 0) throw new Failure(`there is no Kubernetes YAML in ${args.paths.join(' or ')}.`)
  if (args.all('context-files').length + args.all('context-values').length > 0) {
    inputs.push(await (await import('./context.ts')).contextInput(args))
  }
  // The first XR is the one that is rendered, and the first file the one that the page shows.
  const rank = ({ role }: Input): number => (role === 'xr' ? 0 : role === undefined ? 1 : 2)
  return inputs.sort((a, b) => rank(a) - rank(b))
}

/** The files on disk on which `readInputs` depends just now. */
export function pathsRead(args: Arguments): string[] {
  const named = [...sourcesOf(args).map(({ path }) => path), ...args.pairs('context-files').values()]
  return named
    .filter((path) => path !== '-' && !LINK.test(path))
    .flatMap((path) => (isFolder(path) ? candidatesIn(path) : path))
}
