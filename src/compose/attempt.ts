import { goMessage } from '../go/error.ts'
import type { Recorder } from '../trace/recorder.ts'

/** Does the work of a step, which fails with the message of a `GoError` on its way up. */
export async function attempt<T>(step: Recorder, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work()
  } catch (error) {
    step.end('failed', goMessage(error))
    throw error
  }
}
