import { RUNTIME } from '../../compose/functions/runtime.ts'
import { annotation, type KubeObject } from '../../kube/object.ts'

export const TARGET = 'render.crossplane.io/runtime-development-target'

const DEFAULT_TARGET = 'localhost:9443'
const LOOPBACK = /^(?:dns:\/\/\/)?(?:localhost|127(?:\.(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)){3}|\[::1\]):\d+$/

export interface Candidate {
  /** Its Function in the user's own files. */
  readonly own: KubeObject | undefined
  /** Its Function in someone else's text, as from a link. */
  readonly shared: KubeObject | undefined
  /** From the command line, for every Function. */
  readonly overrides: ReadonlyMap<string, string>
  readonly isBuiltIn: boolean
  /** The files are a whole repository, which may be anyone's. */
  readonly isWary: boolean
}

/** Where to call a function, or why not though it asks to be called. Neither, when it does not ask. */
export type Choice = { readonly target: string } | { readonly refusal?: string }

/** Decides what the command dials. No annotation in a link ever counts. */
export function chooseTarget({ own, shared, overrides, isBuiltIn, isWary }: Candidate): Choice {
  const read = (key: string): string | undefined => overrides.get(key) ?? annotation(own, key)
  if (read(RUNTIME) !== 'Development') {
    const asks = own === undefined && !isBuiltIn && annotation(shared, RUNTIME) === 'Development'
    return asks ? { refusal: 'a link never decides what is dialled. To call it, add a Function file of your own' } : {}
  }
  const target = read(TARGET) || undefined
  // The examples of the public functions have the bare annotation, and many repositories have copied them.
  if (target === undefined && isBuiltIn) return { refusal: `Patchbay has it built in. To call yours, give ${TARGET}` }
  if (isWary && !overrides.has(TARGET) && !LOOPBACK.test(target ?? '')) {
    return { refusal: `check calls only a loopback address that ${TARGET} gives` }
  }
  return { target: target ?? DEFAULT_TARGET }
}
