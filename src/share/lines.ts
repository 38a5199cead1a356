import type { File } from '../workspace/workspace.ts'

/** How many lines the files have between them. */
export function lineCount(files: readonly File[]): number {
  return files.reduce((sum, { text }) => sum + text.split('\n').length - Number(text === '' || text.endsWith('\n')), 0)
}
