import { goMessage } from '../../go/error.ts'
import { withFloats, withIntegers } from '../../go/numbers.ts'
import { goType, type Value, type ValueList } from '../../go/value.ts'
import { applyDefaults } from '../../kube/schema/defaults.ts'
import { prune } from '../../kube/schema/prune.ts'
import { validate } from '../../kube/schema/validate.ts'
import type { PatchMode } from '../../trace/kinds/patches.ts'
import { listOf, Mismatch } from '../functions/input.ts'
import { TRANSFORM } from '../functions/patch-and-transform/input.ts'
import { PATCH } from '../native/crd.ts'
import { loadDialect } from './dialect.ts'
import { describeProblem, firstIn } from './problem.ts'
import type { PatchSpec, TransformSpec } from './spec.ts'
import { throughJson } from './transforms/chain.ts'
import { applyTransform, checkTransform, transformTitle } from './transforms/index.ts'

/** A value with its Go type. */
interface Typed {
  readonly value: Value
  readonly type: string
}

interface Stage extends Typed {
  readonly title: string
}

/** A chain of transforms tried on one value. It is plain data. */
export interface Trial {
  /** The value as this mode reads it from a resource. */
  readonly input: Typed
  /** The output of each transform that succeeded. */
  readonly stages: readonly Stage[]
  /** What lands in the target, where whole numbers are integers again. Undefined after an error. */
  readonly result: Typed | undefined
  /** In the real program's words. A chain that the mode refuses has no stages. */
  readonly error: string | undefined
  /** The index of the transform to blame, or one past the last when the result cannot be written. */
  readonly failedAt: number | undefined
}

function typed(value: Value): Typed {
  return { value, type: goType(value) }
}

/** The transforms as a mode decodes them, or why it cannot. */
function decode(transforms: ValueList, mode: PatchMode): readonly TransformSpec[] | string {
  if (mode === 'native') {
    const { value } = applyDefaults(prune(withIntegers({ transforms }), PATCH, true).value, PATCH)
    return validate(value, PATCH, undefined, {})[0]?.message ?? (value as PatchSpec).transforms ?? []
  }
  try {
    return listOf(TRANSFORM).decode(transforms, [])
  } catch (error) {
    if (!(error instanceof Mismatch)) throw error
    return error.message
  }
}

/** Runs a patch's `transforms`, as the user wrote them, on a value. It never throws for bad input. */
export async function tryTransforms(value: Value, transforms: ValueList, mode: PatchMode): Promise<Trial> {
  const input = typed(mode === 'native' ? withIntegers(value) : withFloats(value))
  const stages: Stage[] = []
  const failure = (error: string, failedAt: number): Trial => ({ input, stages, result: undefined, error, failedAt })
  const specs = decode(transforms, mode)
  const isRefused = (transform: Value): boolean => typeof decode([transform], mode) === 'string'
  if (typeof specs === 'string') return failure(specs, transforms.findIndex(isRefused))
  const dialect = await loadDialect(mode, [{ transforms: specs }])
  const problem = firstIn('transforms', specs, (spec) => checkTransform(spec, dialect))
  if (problem !== undefined) return failure(describeProblem(problem), Number(problem.path[1]))
  try {
    for (const spec of specs) {
      const { output } = applyTransform(spec, (stages.at(-1) ?? input).value, dialect)
      stages.push({ title: transformTitle(spec), ...typed(output) })
    }
    return {
      input,
      stages,
      result: typed(throughJson((stages.at(-1) ?? input).value)),
      error: undefined,
      failedAt: undefined,
    }
  } catch (error) {
    return failure(goMessage(error), stages.length)
  }
}
