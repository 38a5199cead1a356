import { strToU8, zipSync } from 'fflate'
import type { RenderKit } from './render-kit.ts'
import type { Snapshot } from './snapshot.ts'

// docs/sharing.md describes the format.

/** Says which files of an export are the workspace, and what they are called in it. */
export const MANIFEST = 'patchbay.json'

const DEVICE = /^(?=(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))/i

/** A name that any system takes for a file or a folder, and that leads nowhere else. */
export function safeName(name: string): string {
  const plain = Array.from(name.replace(/[^\p{L}\p{N} ._()-]/gu, '_'))
  return (
    plain
      .slice(-60)
      .join('')
      .replace(/^[. -]|[. ]$/g, '_')
      .replace(DEVICE, '_') || '_'
  )
}

/** A path for each name. No two are the same in any case, and none is another's folder. */
function pathsFor(names: readonly string[]): string[] {
  const split = names.map((name) => ['workspace', ...name.split('/').map(safeName)])
  const folders = split.flatMap((parts) => parts.map((_part, index) => parts.slice(0, index).join('/')))
  const taken = new Set(folders.map((folder) => folder.toLowerCase()))
  return split.map((parts) => {
    let path = parts.join('/')
    for (let count = 2; taken.has(path.toLowerCase()); count++)
      path = parts.with(-1, `${count}-${parts.at(-1)}`).join('/')
    taken.add(path.toLowerCase())
    return path
  })
}

function readme(kit: RenderKit | undefined): string {
  const rendering = kit
    ? [
        `To render the ${kit.composite} as ${kit.round ? `it stood in round ${kit.round}` : 'it was pasted'}, with Crossplane CLI 2.5 and Docker, run this here:`,
        `    ${kit.command}`,
        ...kit.notes,
      ]
    : ['There is nothing for crossplane to render, because no XR of this workspace gets as far as its pipeline.']
  const reopening = 'The workspace folder holds the files as they were written. Drop this zip on Patchbay to open them.'
  return [...rendering, reopening].map((paragraph) => `${paragraph.replace(/\p{Cc}/gu, ' ')}\n`).join('\n')
}

/** A zip of the workspace, beside the files and the command with which real Crossplane renders it. */
export function writeExport({ name, view, files }: Snapshot, kit: RenderKit | undefined): Uint8Array<ArrayBuffer> {
  const paths = pathsFor(files.map((file) => file.name))
  const listed = files.map(({ name, role }, index) => ({ name, role, path: paths[index] }))
  const entries = [
    { name: 'README.txt', text: readme(kit) },
    ...(kit
      ? [{ name: 'render.sh', text: `#!/bin/sh\ncd "$(dirname "$0")" && ${kit.command} "$@"\n` }, ...kit.files]
      : []),
    { name: MANIFEST, text: `${JSON.stringify({ version: 1, name, view, files: listed }, null, 2)}\n` },
    ...files.map(({ text }, index) => ({ name: paths[index]!, text })),
  ]
  return new Uint8Array(zipSync(Object.fromEntries(entries.map(({ name, text }) => [name, strToU8(text)]))))
}
