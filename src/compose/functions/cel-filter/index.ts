import { spellType } from '../../../go/cel/types.ts'
import { GoError } from '../../../go/error.ts'
import { compile } from '../../../go/regexp.ts'
import { quote } from '../../../go/strconv.ts'
import { within } from '../../../go/within.ts'
import { inDesired } from '../../../trace/place.ts'
import type { SourceNode } from '../../../trace/source.ts'
import { passThrough, type Call, type CompositionFunction, type RunFunctionRequest } from '../../function.ts'
import { listOf, OBJECT_FIELDS, struct, text } from '../input.ts'
import { explainNotBoolean } from '../rules/cel-findings.ts'
import { checkAlternatives } from '../rules/name-pattern.ts'
import { compileOverRequest, evaluateOverRequest } from '../rules/request-cel.ts'
import { attempt, beginRule, orFatal, readField, readInput, type RuleStep } from '../rules/steps.ts'

export const INPUT = struct('v1beta1.Filters', {
  ...OBJECT_FIELDS,
  filters: listOf(struct('v1beta1.Filter', { name: text(), expression: text() })),
})

/** function-cel-filter 0.2.0: drops each desired resource for which a filter's expression is false. */
export const run: CompositionFunction = async (request, call) =>
  orFatal(passThrough(request), () => {
    const { filters = [] } = readInput(INPUT, request, call, 'filters')
    const resources = new Map(request.desired.resources)
    filters.forEach(({ name = '', expression = '' }, index) => {
      const node = call.source.at('filters', index)
      const step = beginRule(call.step, `Filter ${name}`, { type: 'filter', removed: [] }, node)
      const pattern = `^${name}$`
      const context = `cannot compile regular expression ${quote(pattern)} for filter ${index}`
      const regexp = readField(step, node.at('name'), context, () => compile(pattern))
      const matched = [...resources.keys()].filter((key) => regexp.test(key))
      checkAlternatives(name, matched, node.at('name'), step)
      const keep = attempt(step, `cannot evaluate CEL expression ${quote(expression)} for filter ${index}`, () =>
        isTrue(expression, node.at('expression'), step, request, call),
      )
      if (keep || matched.length === 0) {
        step.end(
          'skipped',
          keep ? 'the expression is true, so nothing is dropped' : 'no desired resource has this name',
        )
        return
      }
      step.detail = { type: 'filter', removed: matched }
      for (const key of matched) {
        step.write(inDesired(call.xr, key), resources.get(key)!.resource, undefined)
        resources.delete(key)
      }
    })
    return { ...passThrough(request), desired: { ...request.desired, resources } }
  })

function isTrue(
  expression: string,
  node: SourceNode,
  step: RuleStep,
  request: RunFunctionRequest,
  call: Call,
): boolean {
  const program = compileOverRequest(expression, 'expression', node, step)
  const type = spellType(program.type)
  if (type !== 'bool') {
    step.report(explainNotBoolean(type, expression, node))
    throw new GoError(`expression ${quote(expression)} must return a boolean, but will return ${type} instead`)
  }
  return within('cannot evaluate CEL program', () => evaluateOverRequest(program, node, step, request, call)) === true
}
