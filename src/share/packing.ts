/** A link or a stored workspace that cannot be opened. Its message names the cause. */
export class ShareError extends Error {}

/** The most that a link may inflate to. */
export const MAX_LINK_BYTES = 4_000_000

/** Text as base64url of deflate-raw. */
export async function pack(text: string): Promise<string> {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream('deflate-raw'))
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer())
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join('')
  return btoa(binary).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')
}

/** The text that `pack` was given. It stops inflating at the limit. */
export async function unpack(packed: string): Promise<string> {
  const decoder = new TextDecoder()
  let [text, size] = ['', 0]
  try {
    const binary = atob(decodeURIComponent(packed).replaceAll('-', '+').replaceAll('_', '/'))
    const bytes = Uint8Array.from(binary, (character) => character.charCodeAt(0))
    const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate-raw')).getReader()
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      size += chunk.value.length
      if (size > MAX_LINK_BYTES) {
        await reader.cancel()
        throw new ShareError(`This link holds more than ${MAX_LINK_BYTES / 1e6} MB of text, the limit.`)
      }
      text += decoder.decode(chunk.value, { stream: true })
    }
  } catch (error) {
    throw error instanceof ShareError ? error : new ShareError('This link is cut short or damaged.')
  }
  return text + decoder.decode()
}
