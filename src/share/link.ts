import { listAt, mapAt, stringAt } from '../go/path.ts'
import { sha256Hex } from '../go/sha256.ts'
import type { Value } from '../go/value.ts'
import { listNames } from '../trace/wording.ts'
import { DICTIONARY } from './dictionary.ts'
import { MAX_LINK_BYTES, pack, unpack } from './packing.ts'
import type { Result } from './result.ts'
import { MAX_FILES, numberAt, parsedJson, readShared, ShareError, type Snapshot } from './snapshot.ts'

// docs/sharing.md describes the format.

const LINK_VERSION = 1
const CHECK_LENGTH = 6
const LIMIT = `${MAX_LINK_BYTES / 1e6} MB of text, the limit`
const OVERSIZED = `This link holds more than ${LIMIT}.`
const CORRUPT = 'This link is damaged: some of its characters were changed.'

const encoder = new TextEncoder()
const dictionary = encoder.encode(DICTIONARY)

/** A workspace as a link gave it. */
export interface Opened {
  readonly snapshot: Snapshot
  /** What the sender's engine made of it. */
  readonly result?: Result | undefined
  /** What is wrong with the link, and what was recovered. */
  readonly damage?: string | undefined
}

function checkOf(data: string): string {
  return sha256Hex(data).slice(0, CHECK_LENGTH)
}

/** The URL fragment, without its `#`, that opens a workspace. Throws a `ShareError` for one that is too large. */
export function writeLink({ name, view, files }: Snapshot, result?: Result): string {
  if (files.length > MAX_FILES) throw new ShareError(`A link takes at most ${MAX_FILES} files.`)
  const entries = files.map(({ name, role, text }) => ({ name, role, length: text.length }))
  const header = JSON.stringify({ name, view, result, files: entries })
  const bytes = encoder.encode(`${header}\n${files.map(({ text }) => text.replace(/\p{Cs}/gu, '\ufffd')).join('')}`)
  if (bytes.length > MAX_LINK_BYTES) throw new ShareError(`This workspace holds more than ${LIMIT} for a link.`)
  const data = pack(bytes, dictionary)
  return `v${LINK_VERSION}=${data.length}.${data}.${checkOf(data)}`
}

/**
 * The workspace in a URL or fragment of the form `#src=…` or `#v1=…`. Undefined for any other form. Throws a
 * `ShareError` that names the cause when nothing can be recovered.
 */
export function readLink(link: string): Opened | undefined {
  // Mail wraps long lines, and chat programs escape punctuation.
  const fragment = link
    .slice(link.indexOf('#') + 1)
    .replace(/%([0-7][\da-f])/gi, (_escape, hex: string) => String.fromCharCode(parseInt(hex, 16)))
    .replace(/[\s\\]/g, '')
  const [, form, payload = ''] = /^(src|v[1-9]\d{0,5})=(.*)$/.exec(fragment) ?? []
  if (form === undefined) return undefined
  if (form === 'src') return readSource(payload)
  return form === `v${LINK_VERSION}` ? readPayload(payload) : readNewer(form, payload)
}

function readSource(payload: string): Opened {
  const { text, fault } = unpack(payload)
  if (fault === 'oversized') throw new ShareError(OVERSIZED)
  const cause = fault && (fault === 'cut' ? 'This link is cut short or damaged.' : CORRUPT)
  if (cause !== undefined && text === '') throw new ShareError(`${cause} Nothing could be recovered.`)
  const snapshot = { name: 'Shared link', files: [{ name: 'input.yaml', text }], view: {} }
  return { snapshot, damage: cause && `${cause} Only the start of its text was recovered.` }
}

function readNewer(form: string, payload: string): Opened {
  const cause = `This link has format ${form}, which a newer Patchbay wrote. Update Patchbay to see all of it.`
  try {
    const { snapshot, damage = 'Its files were recovered.' } = readPayload(payload)
    return { snapshot, damage: `${cause} ${damage}` }
  } catch {
    throw new ShareError(cause)
  }
}

/** What the length and the check around the data say has happened to it. */
function causeOf(length: number, data: string, check: string): string | undefined {
  if (check === checkOf(data)) return undefined
  if (check.length === CHECK_LENGTH || data.length > length) return CORRUPT
  if (data === '') return 'This link is cut short.'
  // With only the check cut off, all of the data is there.
  if (data.length === length) return checkOf(data).startsWith(check) ? undefined : CORRUPT
  return `This link is cut short: ${data.length} of its ${length} characters arrived.`
}

function readPayload(payload: string): Opened {
  const [, length = '', data = '', check = ''] = /^(\d*)\.?([^.]*)\.?([\da-f]{0,6})/.exec(payload)!
  const { text, fault } = unpack(data, dictionary)
  const cause = fault === 'oversized' ? OVERSIZED : (causeOf(Number(length), data, check) ?? (fault && CORRUPT))
  const header = mapAt(parsedJson(text.slice(0, text.indexOf('\n') + 1))) ?? {}
  let end = text.indexOf('\n') + 1
  const entries = listAt(header, 'files').map((entry) => {
    const start = end
    end += Math.max(numberAt(entry, 'length') ?? 0, 0)
    return { ...mapAt(entry), name: stringAt(entry, 'name') ?? 'input.yaml', text: text.slice(start, end), end }
  })
  const lost = entries.filter((entry) => entry.end > text.length)
  const files = entries.filter((entry) => entry.end <= text.length || (entry.text !== '' && fault !== 'oversized'))
  if (files.length === 0) {
    throw new ShareError(`${cause ?? 'This link does not hold a workspace.'} Nothing could be recovered.`)
  }
  const snapshot = readShared({ ...header, files })
  if (cause === undefined && lost.length === 0) return { snapshot, result: readResult(header.result) }
  const losses = lost.map((entry) => (files.includes(entry) ? `the end of ${entry.name}` : entry.name))
  const missing = losses.length > 0 ? ` All was recovered but ${listNames(losses)}.` : ''
  return { snapshot, damage: `${cause ?? CORRUPT}${missing}${cause === CORRUPT ? ' The text may be wrong.' : ''}` }
}

function readResult(json: Value | undefined): Result | undefined {
  const [engine, digest, verdict] = ['engine', 'digest', 'verdict'].map((key) => stringAt(json, key)?.slice(0, 40))
  return engine && digest && verdict ? { engine, digest, verdict } : undefined
}
