import { statSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'

const PAUSE_MS = 75
/** However large the folder, looking at it takes no more than a tenth of the time. */
const REST_RATIO = 9

/** What changes when any of the files is saved, added or removed. */
export function stampOf(list: () => readonly string[]): string {
  try {
    const stamps = list().map((path) => {
      const { ino, size, mtimeMs, ctimeMs } = statSync(path)
      return [path, ino, size, mtimeMs, ctimeMs]
    })
    return JSON.stringify(stamps)
  } catch (error) {
    return String(error)
  }
}

/**
 * Calls `onChange` each time that the files have changed and then stood still, for ever. It looks by name, where the system's
 * notices would lose a file that an editor renames over, or a folder that a checkout replaces.
 */
export async function watch(
  list: () => readonly string[],
  since: string,
  onChange: () => Promise<void>,
): Promise<never> {
  let [seen, told, pause] = [since, since, PAUSE_MS]
  for (;;) {
    await sleep(pause)
    const start = performance.now()
    const stamp = stampOf(list)
    pause = Math.max(PAUSE_MS, REST_RATIO * (performance.now() - start))
    if (stamp === seen && stamp !== told) {
      told = stamp
      await onChange()
    }
    seen = stamp
  }
}
