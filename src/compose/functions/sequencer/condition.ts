import { spellType } from '../../../go/cel/types.ts'
import { typeName } from '../../../go/cel/values.ts'
import { GoError } from '../../../go/error.ts'
import { within } from '../../../go/within.ts'
import type { SourceNode } from '../../../trace/source.ts'
import type { Call, RunFunctionRequest } from '../../function.ts'
import { explainNotBoolean } from '../rules/cel-findings.ts'
import { compileOverRequest, evaluateOverRequest } from '../rules/request-cel.ts'
import type { RuleStep } from '../rules/steps.ts'

/** A rule's CEL condition. Unlike a filter, it may be a bare field. */
export function holds(
  text: string,
  node: SourceNode,
  step: RuleStep,
  request: RunFunctionRequest,
  call: Call,
): boolean {
  function refuse(type: string, message: string): never {
    step.report(explainNotBoolean(type, text, node))
    throw new GoError(message)
  }
  const program = compileOverRequest(text, 'CEL condition', node, step)
  const type = spellType(program.type)
  if (type !== 'bool' && type !== 'dyn') refuse(type, `CEL condition must return bool, got ${type}`)
  const result = within('cannot evaluate CEL condition', () => evaluateOverRequest(program, node, step, request, call))
  return typeof result === 'boolean' ? result : refuse(typeName(result), 'CEL condition result is not bool')
}
