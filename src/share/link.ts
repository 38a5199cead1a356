import type { Value } from '../go/value.ts'
import { pack, ShareError, unpack } from './packing.ts'
import { readSnapshot, type Snapshot } from './snapshot.ts'

const LINK_VERSION = 1

/** The URL fragment, without its `#`, that opens a workspace. */
export async function writeLink(snapshot: Snapshot): Promise<string> {
  return `v${LINK_VERSION}=${await pack(JSON.stringify(snapshot))}`
}

/** The workspace in a fragment of the form `src=…` or `v1=…`. Undefined for any other form. */
export async function readLink(fragment: string): Promise<Snapshot | undefined> {
  const [, form, payload = ''] = /^(src|v\d+)=(.*)$/s.exec(fragment) ?? []
  if (form === undefined) return undefined
  if (form === 'src')
    return { name: 'Shared link', files: [{ name: 'input.yaml', text: await unpack(payload) }], view: {} }
  if (form !== `v${LINK_VERSION}`) {
    throw new ShareError(`This link has format ${form}, which a newer Patchbay wrote. Reload to get the newest.`)
  }
  const text = await unpack(payload)
  try {
    return readSnapshot(JSON.parse(text) as Value)
  } catch (error) {
    throw error instanceof ShareError ? error : new ShareError('This link does not hold a workspace.')
  }
}
