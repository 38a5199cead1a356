import { useFiles } from '../state/files.ts'
import { useRun } from '../state/run.ts'

/** Waits until the findings are those of the text on screen, or the engine has failed. True if it has a result. */
export function hasCurrentResult(): Promise<boolean> {
  return new Promise((resolve) => {
    function check(): void {
      const { files, stale, fault } = useRun.getState()
      if (fault === undefined && files !== useFiles.getState().files) return
      unsubscribe()
      resolve(fault === undefined && !stale)
    }
    const unsubscribe = useRun.subscribe(check)
    check()
  })
}
