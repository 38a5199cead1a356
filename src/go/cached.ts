interface Cache<Key, Kept> {
  get(key: Key): Kept | undefined
  set(key: Key, kept: Kept): unknown
}

/** What a Map or WeakMap holds for a key. The first time, that is made and put there. */
export function cached<Key, Kept>(cache: Cache<Key, Kept>, key: Key, make: (key: Key) => NoInfer<Kept>): Kept {
  let kept = cache.get(key)
  if (kept === undefined) cache.set(key, (kept = make(key)))
  return kept
}

/** A cache that outlives runs. It starts afresh rather than hold more than `most` entries. */
export function boundedCache<Key, Kept>(most: number): Cache<Key, Kept> {
  const entries = new Map<Key, Kept>()
  return {
    get: (key) => entries.get(key),
    set(key, kept): void {
      if (entries.size >= most) entries.clear()
      entries.set(key, kept)
    },
  }
}
