import { basename } from 'node:path'
import { readImport } from '../../share/import.ts'
import { readIssue } from '../../share/issue.ts'
import { readLink } from '../../share/link.ts'
import { ShareError, type Snapshot } from '../../share/snapshot.ts'
import { Failure } from '../failure.ts'
import type { Input } from './input.ts'

// The forms in which a workspace comes from someone else.

async function inputsOf(read: () => Snapshot | undefined | Promise<Snapshot>): Promise<Input[]> {
  try {
    return (await read())?.files.map(({ name, text, role }) => ({ path: name, text, role, origin: 'shared' })) ?? []
  } catch (error) {
    throw error instanceof ShareError ? new Failure(error.message) : error
  }
}

/** Nothing is fetched: a link's files are in its fragment. */
export function linkInputs(link: string): Promise<Input[]> {
  return inputsOf(() => {
    const opened = readLink(link)
    if (opened === undefined) {
      throw new Failure('this link holds no files. One that does has #v1= or #src= in it, and nothing is downloaded.')
    }
    if (opened.damage !== undefined) throw new Failure(`${opened.damage} The page opens what is left of it.`)
    return opened.snapshot
  })
}

export function zipInputs(path: string, bytes: Buffer): Promise<Input[]> {
  const chosen = [{ path: basename(path), content: new Blob([new Uint8Array(bytes)]) }]
  return inputsOf(async () => (await readImport(chosen)).snapshot)
}

/** Undefined for text that the page's "Copy as issue" did not write. */
export async function issueInputs(markdown: string): Promise<Input[] | undefined> {
  const inputs = await inputsOf(() => readIssue(markdown))
  return inputs.length > 0 ? inputs : undefined
}
