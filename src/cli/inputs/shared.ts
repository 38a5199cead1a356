import { readLink } from '../../share/link.ts'
import { ShareError } from '../../share/snapshot.ts'
import { Failure } from '../failure.ts'
import type { Input } from './input.ts'

/** The files in a share link. Nothing is fetched: they are in its fragment. */
export function linkInputs(link: string): Input[] {
  try {
    const opened = readLink(link)
    if (opened === undefined) {
      throw new Failure('this link holds no files. One that does has #v1= or #src= in it, and nothing is downloaded.')
    }
    if (opened.damage !== undefined) throw new Failure(`${opened.damage} The page opens what is left of it.`)
    return opened.snapshot.files.map(({ name, text, role }) => ({ path: name, text, role, origin: 'shared' }))
  } catch (error) {
    throw error instanceof ShareError ? new Failure(error.message) : error
  }
}
