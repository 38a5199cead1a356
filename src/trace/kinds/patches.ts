import type { Value } from '../../go/value.ts'

/** The steps of patch and transform, in either mode: resource > base, patch > transform. */
export interface PatchSteps {
  readonly base: null
  /** `value` is what was written, after the transforms. */
  readonly patch: { readonly type: string; readonly value?: Value }
  readonly transform: { readonly type: string; readonly input: Value; readonly output?: Value }
}
