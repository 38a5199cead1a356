import type { Path } from '../../go/path.ts'
import type { Value, ValueMap } from '../../go/value.ts'
import type { SourceNode, SourceRange } from '../source.ts'

/** Crossplane 1's own `spec.resources`, or function-patch-and-transform. */
export type PatchMode = 'native' | 'function'

/** What the user wrote for a step. `node` serves quick fixes, and cannot leave the worker. */
interface Written {
  /** As the real program read it: pruned and defaulted in native mode. */
  readonly spec: ValueMap
  readonly node: SourceNode
}

export interface PatchDetail extends Written {
  readonly mode: PatchMode
  readonly type: string
  /** The source paths as written: one, or a Combine's variables. The step has a read for each that it got to. */
  readonly from: readonly string[]
  readonly to: string
  /** The `type: PatchSet` entry that brought the patch in. The step's own source is in the PatchSet. */
  readonly via?: { readonly name: string; readonly source: SourceRange } | undefined
  /** What went into the transforms. */
  readonly input?: Value
  /** What came out of them. A merge policy may write something else. */
  readonly value?: Value
  /** The index in `from` of the source that was not there. */
  readonly missing?: number
  /** Whether it kept its resource from being created or applied. */
  readonly holds?: boolean
}

interface TransformDetail extends Written {
  readonly type: string
  readonly input: Value
  readonly output?: Value
  /** The field of `spec` that a map or match took its output from. An absent `fallbackValue` counts. */
  readonly chosen?: Path | undefined
}

/**
 * The steps of patch and transform, in either mode: resource > base, patch > transform, readiness, connection-detail.
 * A step is `waiting` when what it reads may still come, and `skipped` when an optional source is simply not set.
 */
export interface PatchSteps {
  /** Crossplane or the function refuses the field at `path` below `root`. It is always `failed`. */
  readonly validation: {
    readonly root: SourceNode
    readonly path: Path
    /** The value refused, if the field is there. */
    readonly value: Value | undefined
    /** The values that would do, where they can be listed. */
    readonly choices: readonly string[] | undefined
    /** A reason that the real message leaves out. */
    readonly cause: string | undefined
  }
  /** The Composition's CRD drops a field that it does not know. `known` lists those that it has there. */
  readonly 'dropped-field': { readonly path: Path; readonly node: SourceNode; readonly known: readonly string[] }
  /** The write of a resource's `base`. `spec` is the whole entry of `resources`, and `patches` has its PatchSets inlined. */
  readonly base: Written & { readonly mode: PatchMode; readonly patches: readonly Written[] }
  readonly patch: PatchDetail
  readonly transform: TransformDetail
  /** Native mode reads a resource that it has applied. Patches to the XR and readiness checks are its children. */
  readonly 'read-back': { readonly name: string }
  /** Native mode stores the XR: first its references, and last what patches wrote outside its status. */
  readonly 'write-back': null
  /** One readiness check, or the default one. It is `applied` when it passes and `waiting` when it does not. */
  readonly readiness: { readonly type: string; readonly node: SourceNode }
  /** One key for the XR's connection Secret. Its value stays out of the trace. */
  readonly 'connection-detail': { readonly type: string; readonly name: string }
}
