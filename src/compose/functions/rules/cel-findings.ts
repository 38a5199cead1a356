import type { CompileError } from '../../../go/cel/syntax.ts'
import { fixOf, replaceValue } from '../../../kube/yaml/edit.ts'
import type { Diagnostic } from '../../../trace/diagnostic.ts'
import type { SourceNode } from '../../../trace/source.ts'

const OBJECT_ROOTS = /^(?:spec|status|metadata)\b/

export function explainCompileError({ problem, offset }: CompileError, text: string, node: SourceNode): Diagnostic {
  const [before, after] = [text.slice(0, offset), text.slice(offset)]
  const finding = (advice: string, missing?: string): Diagnostic => ({
    code: 'cel-invalid',
    severity: 'error',
    message: `This CEL expression does not compile: ${problem.replace(" (in container '')", '')}.${advice}`,
    source: node.slice(offset, offset + 1),
    fix: missing === undefined ? undefined : fixOf(`Insert ${missing}`, replaceValue(node, before + missing + after)),
  })
  if (problem.startsWith('undefined field') && OBJECT_ROOTS.test(after.slice(1))) {
    return finding(' The object itself is one level down, under .resource.', '.resource')
  }
  if (!problem.startsWith('undeclared reference')) return finding('')
  if (after.startsWith('('))
    return finding(' This function has standard CEL only, without the string or Kubernetes extensions.')
  const advice = ' The variables are observed, desired and context, and the XR is observed.composite.resource.'
  return finding(advice, OBJECT_ROOTS.test(after) ? 'observed.composite.resource.' : undefined)
}

export function explainEvaluationError(message: string, node: SourceNode): Diagnostic {
  let advice = ''
  if (message.startsWith('no such key')) {
    advice = " Guard each level that may be absent, as in has(a.b) && has(a.b.c), or 'name' in observed.resources."
  } else if (message.startsWith('no such overload')) {
    advice =
      ' Every number in a resource is a double here, so write 1.0 and not 1 in arithmetic, or convert with int().'
  }
  return {
    code: 'cel-failed',
    severity: 'error',
    message: `This CEL expression fails: ${message}.${advice}`,
    source: node.range,
  }
}

/** For an expression whose type the checker cannot tell, where the function wants a bool. */
export function explainNotBoolean(type: string, text: string, node: SourceNode): Diagnostic {
  const compared = /^[\w.[\]'"-]+$/.test(text.trim()) ? `${text.trim()} == true` : `(${text.trim()}) == true`
  const advice =
    type === 'dyn' ? ' A field of a resource has no known type, even when it holds one: compare it with true.' : ''
  return {
    code: 'cel-not-boolean',
    severity: 'error',
    message: `This CEL expression must be a bool, and its type is ${type}.${advice}`,
    source: node.range,
    fix: type === 'dyn' ? fixOf('Compare with true', replaceValue(node, compared)) : undefined,
  }
}
