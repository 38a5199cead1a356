import type { Path } from '../../../go/path.ts'
import type { Value } from '../../../go/value.ts'
import type { Dialect } from '../dialect.ts'
import type { Problem } from '../problem.ts'

/** Tells the trace which field of the settings a lookup took its output from. */
type NoteChoice = (path: Path) => void

/** One type of transform, given the settings under its name. */
export interface Transform<Settings> {
  /** What validation finds wrong with the settings. */
  check(settings: Settings, dialect: Dialect): Problem | undefined
  /** Throws a `GoError`. The function does not validate a Combine's transforms, so the settings may be unchecked. */
  apply(settings: Settings, input: Value, dialect: Dialect, note: NoteChoice): Value
  /** A few words for the step bar. */
  title(settings: Settings): string
}
