import { readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { File } from '../../src/workspace/workspace.ts'

/** A composition with its XR. Its files are named by their paths. */
export interface Case {
  readonly files: readonly File[]
  readonly style: 'patches' | 'templates'
}

/** Each folder of YAML files under a folder, if it holds a Composition that patches or renders Go templates. */
export function casesUnder(root: string): Case[] {
  const folders = new Map<string, File[]>()
  for (const path of readdirSync(root, { recursive: true, encoding: 'utf8' }).toSorted()) {
    if (!/\.ya?ml$/.test(path)) continue
    const name = join(root, path)
    folders.set(dirname(name), [...(folders.get(dirname(name)) ?? []), { name, text: readFileSync(name, 'utf8') }])
  }
  return [...folders.values()].flatMap((files): Case[] => {
    const compositions = files.filter(({ text }) => /^kind: Composition\b/m.test(text))
    if (compositions.some(({ text }) => /kind: GoTemplate\b/.test(text))) return [{ files, style: 'templates' }]
    return compositions.some(({ text }) => /\bbase:/.test(text)) ? [{ files, style: 'patches' }] : []
  })
}

let serial = 0

/** The same files, as text that has not been read before. */
export function unseen(files: readonly File[]): File[] {
  return files.map(({ name, text }) => ({ name, text: `${text}\n# ${serial++}\n` }))
}
