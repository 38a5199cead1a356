import { createReadStream, readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { getSystemErrorMap } from 'node:util'
import { isPassedOver } from '../../share/belongs.ts'
import { MAX_CHARACTERS } from '../../workspace/refusals.ts'
import { Failure } from '../failure.ts'

/** No more is read of one input, because it cannot be within the limit of characters. */
export const MAX_BYTES = 3 * MAX_CHARACTERS

/** Runs a file system call, and words its error for the user. */
export function reading<T>(path: string, call: () => T): T {
  try {
    return call()
  } catch (error) {
    const { errno = 0, message } = error as NodeJS.ErrnoException
    throw new Failure(`cannot read ${path}: ${getSystemErrorMap().get(errno)?.[1] ?? message}.`)
  }
}

export function isFolder(path: string): boolean {
  return reading(path, () => statSync(path)).isDirectory()
}

/** The files in a folder, by name. `deep` goes into its folders too, but not hidden ones, links or `node_modules`. */
export function filesIn(folder: string, deep: boolean): string[] {
  const entries = reading(folder, () => readdirSync(folder, { withFileTypes: true }))
  return entries
    .filter(({ name }) => !isPassedOver(name))
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      const path = join(folder, entry.name)
      if (entry.isDirectory()) return deep ? filesIn(path, deep) : []
      return entry.isFile() || (entry.isSymbolicLink() && leadsToFile(path)) ? path : []
    })
}

function leadsToFile(link: string): boolean {
  try {
    return statSync(link).isFile()
  } catch {
    return false
  }
}

function tooLarge(path: string): Failure {
  return new Failure(`${path} holds more than ${MAX_CHARACTERS} characters, the limit.`, 1)
}

export async function readStream(name: string, stream: AsyncIterable<Uint8Array>): Promise<Buffer> {
  const chunks: Uint8Array[] = []
  let size = 0
  for await (const chunk of stream) {
    if ((size += chunk.length) > MAX_BYTES) throw tooLarge(name)
    chunks.push(chunk)
  }
  return Buffer.concat(chunks)
}

/** Reads a file, or a pipe such as `<(helm template .)`. */
export async function readBytes(path: string): Promise<Buffer> {
  const stats = reading(path, () => statSync(path))
  if (stats.isFIFO() || stats.isCharacterDevice()) return readStream(path, createReadStream(path))
  if (stats.size > MAX_BYTES) throw tooLarge(path)
  return reading(path, () => readFileSync(path))
}
