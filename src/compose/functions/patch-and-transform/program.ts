import { GoError, wrap } from '../../../go/error.ts'
import { within } from '../../../go/within.ts'
import { loadDialect, writtenPatches, type Dialect } from '../../patches/dialect.ts'
import { preparePatch, type Patch } from '../../patches/patch.ts'
import { describeProblem, recordProblem } from '../../patches/problem.ts'
import { PatchSetError, prepareTemplates, type Template } from '../../patches/templates.ts'
import type { Call, RunFunctionRequest } from '../../function.ts'
import { decodeInput } from '../input.ts'
import { INPUT, type Input } from './input.ts'
import { checkInput } from './validate.ts'

/** A valid input, ready to run in every round. */
export interface Program {
  readonly input: Input
  readonly dialect: Dialect
  readonly templates: readonly Template[]
  readonly environmentPatches: readonly Patch[]
}

const programs = new WeakMap<Input, Program>()

function inline(input: Input, { source, step }: Call): Template[] {
  try {
    return prepareTemplates(input, source)
  } catch (error) {
    if (error instanceof PatchSetError) recordProblem(error.problem, source, step, error.message)
    throw wrap('cannot resolve PatchSets', error)
  }
}

/** Throws a `GoError` with the function's fatal message. */
export async function loadProgram(request: RunFunctionRequest, call: Call): Promise<Program> {
  const input = within('cannot get Function input', () => decodeInput(INPUT, request, call))
  const known = programs.get(input)
  if (known !== undefined) return known
  const top = input.environment?.patches ?? []
  const patches = [...writtenPatches(input), ...top, ...(input.writeConnectionSecretToRef?.patches ?? [])]
  const dialect = await loadDialect('function', patches)
  const problem = checkInput(input, dialect)
  if (problem !== undefined) {
    recordProblem(problem, call.source, call.step)
    throw new GoError(`invalid Function input: ${describeProblem(problem)}`)
  }
  const program = {
    input,
    dialect,
    templates: inline(input, call),
    environmentPatches: top.map((spec, index) => preparePatch(spec, call.source.at('environment', 'patches', index))),
  }
  programs.set(input, program)
  return program
}
