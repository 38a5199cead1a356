import type { Value, ValueMap } from '../../go/value.ts'

// What users write, once its types have been checked. Either mode leaves out the fields that only the other has.

export type MathSpec = {
  readonly type?: string
  readonly multiply?: bigint
  readonly clampMin?: bigint
  readonly clampMax?: bigint
}

export type PatternSpec = {
  readonly type?: string
  readonly literal?: string
  readonly regexp?: string
  readonly result?: Value
}

export type MatchSpec = {
  readonly patterns?: readonly PatternSpec[]
  readonly fallbackValue?: Value
  readonly fallbackTo?: string
}

export type StringSpec = {
  readonly type?: string
  readonly fmt?: string
  readonly convert?: string
  readonly trim?: string
  readonly regexp?: { readonly match?: string; readonly group?: bigint }
  readonly join?: { readonly separator?: string }
  readonly replace?: { readonly search?: string; readonly replace?: string }
}

export type ConvertSpec = { readonly toType?: string; readonly format?: string }

/** Each type of transform has its settings under its own name. */
export type TransformSettings = {
  readonly math: MathSpec
  readonly map: ValueMap
  readonly match: MatchSpec
  readonly string: StringSpec
  readonly convert: ConvertSpec
}

export type TransformSpec = { readonly type?: string } & Partial<TransformSettings>

export type CombineSpec = {
  readonly variables?: readonly { readonly fromFieldPath?: string }[]
  readonly strategy?: string
  readonly string?: { readonly fmt?: string }
}

export type MergeOptions = { readonly keepMapValues?: boolean; readonly appendSlice?: boolean }

export type PatchSpec = {
  readonly type?: string
  readonly fromFieldPath?: string
  readonly toFieldPath?: string
  readonly combine?: CombineSpec
  readonly patchSetName?: string
  readonly transforms?: readonly TransformSpec[]
  readonly policy?: {
    readonly fromFieldPath?: string
    readonly toFieldPath?: string
    readonly mergeOptions?: MergeOptions
  }
}

export type ReadinessSpec = {
  readonly type?: string
  readonly fieldPath?: string
  readonly matchString?: string
  readonly matchInteger?: bigint
  readonly matchCondition?: { readonly type?: string; readonly status?: string }
}

export type ConnectionDetailSpec = {
  readonly name?: string
  readonly type?: string
  readonly fromConnectionSecretKey?: string
  readonly fromFieldPath?: string
  readonly value?: string
}

export type ResourceSpec = {
  readonly name?: string
  readonly base?: Value
  readonly patches?: readonly PatchSpec[]
  readonly connectionDetails?: readonly ConnectionDetailSpec[]
  readonly readinessChecks?: readonly ReadinessSpec[]
}

export type PatchSetSpec = { readonly name?: string; readonly patches?: readonly PatchSpec[] }

/** A native Composition's `spec`, or the function's input. */
export type ResourcesSpec = {
  readonly patchSets?: readonly PatchSetSpec[]
  readonly resources?: readonly ResourceSpec[]
}
