/** A tab's hold on a stored workspace. */
export interface Claim {
  /** True while a tab that opened the workspace earlier still shows it. */
  isTaken: boolean
  readonly release: () => void
}

/** Queues for a workspace. Where the browser has no locks, as on plain HTTP, it is never taken. */
export function claim(id: string): Claim {
  const controller = new AbortController()
  const { signal } = controller
  const released = new Promise<void>((resolve) => signal.addEventListener('abort', () => resolve()))
  const held: Claim = { isTaken: false, release: () => controller.abort() }
  const name = `patchbay:${id}`
  function hold(lock: Lock | null): Promise<void> {
    held.isTaken = lock === null
    return lock === null ? navigator.locks.request(name, { signal }, hold) : released
  }
  // It is refused where storage is blocked, and aborted by a release.
  navigator.locks?.request(name, { ifAvailable: true }, hold).catch(() => undefined)
  return held
}
