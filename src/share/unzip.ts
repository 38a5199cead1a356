import { Unzip, UnzipInflate, unzipSync } from 'fflate'
import { ShareError } from './snapshot.ts'

const MAX_ZIP_BYTES = 50_000_000

// Well above the limits of a workspace, which an export holds twice: as written, and as the real command takes it.
const MAX_INFLATED_BYTES = 16_000_000
const MAX_ENTRIES = 2000

/** Deflate grows a thousandfold at most, so a slice of this size overshoots the limit by little. */
const SLICE_BYTES = 4096

/** The wanted paths in a zip's directory, which a zip that was cut short lacks. Nothing is inflated. */
function listing(zip: Uint8Array, isWanted: (path: string) => boolean): string[] {
  const paths: string[] = []
  unzipSync(zip, {
    filter({ name }) {
      if (isWanted(name)) paths.push(name)
      return false
    },
  })
  return paths
}

/** It counts what it inflates, because the sizes that a zip declares need not be true. */
function inflate(name: string, zip: Uint8Array, paths: ReadonlySet<string>): Map<string, Blob> {
  const files = new Map<string, Blob>()
  let size = 0
  const reader = new Unzip((file) => {
    if (!paths.has(file.name)) return
    const chunks: Uint8Array<ArrayBuffer>[] = []
    file.ondata = (error, chunk, isLast): void => {
      if (error) throw error
      size += chunk.length
      chunks.push(new Uint8Array(chunk))
      if (isLast) files.set(file.name, new Blob(chunks))
    }
    file.start()
  })
  reader.register(UnzipInflate)
  for (let at = 0; at < zip.length; at += SLICE_BYTES) {
    reader.push(zip.subarray(at, at + SLICE_BYTES), at + SLICE_BYTES >= zip.length)
    if (size > MAX_INFLATED_BYTES) {
      throw new ShareError(`${name} holds more than ${MAX_INFLATED_BYTES / 1e6} MB of text, the limit.`)
    }
  }
  return files
}

/** The wanted files of a zip, by path. Throws a `ShareError`. */
export async function unzip(
  name: string,
  content: Blob,
  isWanted: (path: string) => boolean,
): Promise<Map<string, Blob>> {
  if (content.size > MAX_ZIP_BYTES) throw new ShareError(`${name} is larger than ${MAX_ZIP_BYTES / 1e6} MB, the limit.`)
  const zip = new Uint8Array(await content.arrayBuffer())
  try {
    const paths = new Set(listing(zip, isWanted))
    if (paths.size > MAX_ENTRIES) throw new ShareError(`${name} holds more than ${MAX_ENTRIES} files, the limit.`)
    const files = inflate(name, zip, paths)
    if (files.size === paths.size) return files
  } catch (error) {
    if (error instanceof ShareError) throw error
  }
  throw new ShareError(`${name} cannot be read: it is cut short, damaged, encrypted or not a zip.`)
}
