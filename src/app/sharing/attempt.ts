import { notify } from '../state/notices.ts'

/** Shows why something that the user asked for has failed. */
export function attempt(work: Promise<unknown>): void {
  work.catch((error: unknown) =>
    notify({ tone: 'problem', text: error instanceof Error ? error.message : String(error) }),
  )
}
