import { create } from 'zustand'
import { engine, useRun } from './run.ts'

const POLL_MS = 100

/** Whether the first result is on screen. Monaco, and all else that the result does not need, loads only then. */
export const useFirstResult = create<{ readonly shown: boolean }>(() => ({ shown: false }))

/** The panes ask their questions once a run has ended, so the result is there when the engine has stayed idle. */
export function awaitFirstResult(): void {
  let wasIdle = false
  const timer = setInterval(() => {
    const { files, fault } = useRun.getState()
    const isIdle = fault !== undefined || (files.length > 0 && engine.isIdle)
    if (isIdle && wasIdle) {
      clearInterval(timer)
      useFirstResult.setState({ shown: true })
    }
    wasIdle = isIdle
  }, POLL_MS)
}
