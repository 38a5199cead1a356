import type * as Library from '../../src/index.ts'

const INHERITED = Object.getOwnPropertyNames(Object.prototype).length

/** What only a slip in our own wording leaves in a message. */
const LEAK = /\[object Object\]|\[native code\]/

/** What the library does wrong on some files, whatever they hold. */
export async function faultsOn(library: typeof Library, files: readonly Library.File[]): Promise<string[]> {
  const faults: string[] = []
  for (const name of ['render', 'terraform', 'simulate'] as const) {
    try {
      const { findings } = await library[name](files)
      for (const { code, message } of findings) {
        if (code === 'internal-error' || LEAK.test(message)) faults.push(`${name}: ${message}`)
      }
    } catch (error) {
      faults.push(`${name} threw ${String(error)}`)
    }
  }
  const isPolluted = Object.getOwnPropertyNames(Object.prototype).length !== INHERITED || Object.keys(Object).length > 0
  return isPolluted ? [...faults, 'A key was written to a built-in object.'] : faults
}
