import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { File } from '../src/workspace/workspace.ts'

/** The workspaces of a folder that has a folder for each, with the files whose names match. */
export function workspacesUnder(root: string, names = /\.ya?ml$/): { name: string; files: File[] }[] {
  return readdirSync(root, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => ({
      name,
      files: readdirSync(join(root, name))
        .filter((file) => names.test(file))
        .map((file) => ({ name: file, text: readFileSync(join(root, name, file), 'utf8') })),
    }))
}
