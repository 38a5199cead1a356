import { compile } from '../../../go/regexp.ts'
import { fixOf, replaceValue } from '../../../kube/yaml/edit.ts'
import type { Recorder } from '../../../trace/recorder.ts'
import type { SourceNode } from '../../../trace/source.ts'
import { listNames } from '../../../trace/wording.ts'

/**
 * A function puts `^` and `$` round a pattern without brackets, so `a|b` is "starts with a, or ends with b". Warns when
 * that takes in a name that the author cannot have meant.
 */
export function checkAlternatives(pattern: string, matched: readonly string[], node: SourceNode, step: Recorder): void {
  if (!/^[\w.*+|-]+$/.test(pattern) || !pattern.includes('|') || /(?:^|\|)[*+]/.test(pattern)) return
  const whole = compile(`^(${pattern})$`)
  const strays = matched.filter((name) => !whole.test(name))
  if (strays.length === 0) return
  step.report({
    code: 'name-pattern-too-wide',
    severity: 'warning',
    message: `${pattern} also matches ${listNames(strays)}, because the function reads it as ^${pattern}$. Write (${pattern}).`,
    source: node.range,
    fix: fixOf('Add brackets', replaceValue(node, `(${pattern})`)),
  })
}
