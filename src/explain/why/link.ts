import type { Path } from '../../go/path.ts'
import type { Value } from '../../go/value.ts'
import type { Place } from '../../trace/place.ts'
import type { SourceRange } from '../../trace/source.ts'
import type { Step } from '../../trace/step.ts'

/**
 * What a link stands for. A chain of values ends in one of these:
 * - `text`, `default`: the user wrote it, in an object, a base or a template, or as a schema's default.
 * - `action`: a template action made it from no field.
 * - `controller`: Crossplane, a provider or the API server set it.
 * - `invented`: Patchbay made it up in place of a cloud or a controller.
 * - `absent`: a field that was read is not set.
 * - `unknown`: the trace has the step, but not what that step made the value from.
 */
export type LinkKind =
  | 'text'
  | 'default'
  | 'action'
  | 'controller'
  | 'invented'
  | 'absent'
  | 'unknown'
  | 'copy'
  | 'parts'
  | 'patch'
  | 'transform'
  | 'combine'
  | 'condition'
  | 'reference'
  | 'late-init'
  | 'ready'
  | 'blocked'

export interface Field {
  readonly place: Place
  readonly path: Path
}

/** One statement of an explanation, with those that explain it in turn. Chains share the links that they have in common. */
export interface Link {
  readonly kind: LinkKind
  /** What happened, in a few words. */
  readonly title: string
  /** The field that it gave a value, or failed to. */
  readonly field?: Field | undefined
  readonly value?: Value | undefined
  /** Stands for the Go type of `value`, where that is only what an action printed. */
  readonly type?: string | undefined
  /** The user's own expression, or the real program's message. */
  readonly detail?: string | undefined
  readonly step?: Step | undefined
  readonly source?: SourceRange | undefined
  /** The `type: PatchSet` entry that brought a patch in. */
  readonly via?: SourceRange | undefined
  readonly causes: readonly Link[]
}
