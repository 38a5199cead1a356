import { basename, dirname, relative, resolve, sep } from 'node:path'
import { withDistinctNames } from '../../workspace/file.ts'
import type { File, Role } from '../../workspace/workspace.ts'

export interface Input {
  /** What messages call it: for a file on disk, its path as the user would type it. */
  readonly path: string
  readonly text: string
  readonly role?: Role | undefined
  /** `named` and `found` are on disk, the second in a folder. `shared` is someone else's text, as from a link. */
  readonly origin: 'named' | 'found' | 'piped' | 'shared'
}

/** An input as a file of a workspace. */
export interface InputFile extends File, Input {}

export function isOnDisk({ origin }: Input): boolean {
  return origin === 'named' || origin === 'found'
}

/** The folders that lead to a file, from the root. */
export function foldersOf(path: string): string[] {
  return dirname(resolve(path)).split(sep)
}

export function sharedLength(a: readonly string[], b: readonly string[]): number {
  const parting = a.findIndex((part, index) => part !== b[index])
  return parting < 0 ? a.length : parting
}

function isPlaced(input: Input): boolean {
  return isOnDisk(input) && input.role === undefined
}

/** The folder that the files on disk share. Empty when there is none. */
function rootOf(inputs: readonly Input[]): string {
  const [first, ...others] = inputs.filter(isPlaced).map(({ path }) => foldersOf(path))
  if (first === undefined) return ''
  const depth = others.reduce((least, folders) => Math.min(least, sharedLength(first, folders)), first.length)
  return first.slice(0, depth).join(sep) + sep
}

export function workspaceName(inputs: readonly Input[]): string {
  return basename(rootOf(inputs)) || 'Shared link'
}

/**
 * Names files from the folder that they share. What lies above it must not count: a link would give it away, and a
 * folder called `templates` would turn every file into one.
 */
export function asFiles(inputs: readonly Input[]): InputFile[] {
  const root = rootOf(inputs)
  const files = inputs.map((input) => {
    const local = isPlaced(input) ? relative(root, input.path).replaceAll(sep, '/') : basename(input.path)
    return { ...input, name: isOnDisk(input) ? local : input.path }
  })
  return withDistinctNames(files).map(({ name }, index) => ({ ...inputs[index]!, name }))
}

/** Without what only this machine should know. */
export function portable({ name, text, role }: File): File {
  return role === undefined ? { name, text } : { name, text, role }
}
