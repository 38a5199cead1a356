const CACHE = 'patchbay-packs'

/** Undefined where the browser keeps no caches: on plain HTTP, or with storage blocked. */
async function openCache(): Promise<Cache | undefined> {
  return self.caches?.open(CACHE).catch(() => undefined)
}

/**
 * Fetches catalogue packs from a folder. Only the packs that were used are kept for offline use, which is why the
 * service worker, which stores the whole page ahead of time, leaves them alone.
 */
export function packLoader(folderUrl: string): (name: string) => Promise<unknown> {
  return async (name) => {
    const url = new URL(`${name}.json`, folderUrl)
    const response = await fetch(url).catch(() => undefined)
    if (response?.ok) {
      const copy = response.clone()
      const pack: unknown = await response.json()
      // A full disk costs only the offline copy.
      openCache()
        .then((cache) => cache?.put(url, copy))
        .catch(() => undefined)
      return pack
    }
    const kept = await (await openCache())?.match(url)
    if (kept !== undefined) return kept.json()
    throw new Error(`The pack ${name} did not load (${response ? `HTTP ${response.status}` : 'no connection'}).`)
  }
}
