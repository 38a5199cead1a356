import type { File } from '../workspace/workspace.ts'

/** What `patchbay open` sends to the page, each time that its files change. */
export interface FollowedFiles {
  readonly name: string
  readonly files: readonly File[]
  /** Why the files cannot be read just now. `files` are then the last that could. */
  readonly problem?: string | undefined
}
