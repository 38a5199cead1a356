import { spellPath, valueAt, type Path } from '../../../go/path.ts'
import { isNumeric, type Value } from '../../../go/value.ts'
import { fixOf } from '../../../kube/yaml/edit.ts'
import { BOOLEAN_WORD } from '../../../kube/yaml/scalars.ts'
import type { Diagnostic } from '../../../trace/diagnostic.ts'
import { leavesOf, type Leaf } from '../../../trace/output.ts'
import type { SourceNode, SourceRange } from '../../../trace/source.ts'
import { childrenOfKind, type Step } from '../../../trace/step.ts'
import { sourceOf } from '../../origin.ts'
import type { Run } from '../../rule.ts'
import type { PatchPass } from '../../verdicts/passes.ts'
import { textOf } from './finding.ts'
import { readsXr } from './status-flow.ts'

/** Digits that do not come back as they were written: a leading zero, a last zero after a point, or an exponent. */
const LOSSY_NUMBER = /^(0\d+|\d+\.\d*0|\d+e\d+)$/i
/** Either of those as a whole value. Few workspaces have one, and the others need no search. */
const SUSPECT = /[\s[,](y|n|yes|no|on|off|0\d+|\d+\.\d*0|\d+e\d+)[ \t]*($|[#,\]}])/im

function retyped(
  value: Value,
  path: Path,
  source: SourceRange | undefined,
  step: Step,
  run: Run,
): Diagnostic | undefined {
  const text = textOf(source, run) ?? ''
  if (source === undefined || !(typeof value === 'boolean' ? BOOLEAN_WORD : LOSSY_NUMBER).test(text)) return undefined
  const key = String(path.at(-1))
  const isVersion = /version$/i.test(key)
  // File modes are octal on purpose, and 1.0 is as good a number as 1.
  if (/mode$/i.test(key) || (text.includes('.') && !isVersion)) return undefined
  const kind = typeof value === 'boolean' ? 'boolean' : 'number'
  return {
    code: 'yaml-retyped',
    severity: kind === 'number' || text === 'NO' ? 'warning' : 'info',
    message: `YAML reads ${spellPath(path)}: ${text} as the ${kind} ${String(value as boolean)}. For the text, write "${text}".`,
    source,
    step: step.id,
    fix: fixOf('Put it in quotes', [{ range: source, text: `"${text}"` }]),
  }
}

/** The booleans and numbers in a value. */
function nonStrings(value: Value | undefined, path: Path): Leaf[] {
  return leavesOf(value ?? null, path).filter((leaf) => typeof leaf.value === 'boolean' || isNumeric(leaf.value))
}

function* inText(spec: Value, node: SourceNode, path: Path, step: Step, run: Run): Iterable<Diagnostic | undefined> {
  for (const { value, path: leaf } of nonStrings(valueAt(spec, path), path)) {
    const field = node.at(...leaf)
    const name = step.kind === 'base' ? leaf.slice(1) : leaf
    if (field.exact) yield retyped(value, name, field.range, step, run)
  }
}

function* candidates(pass: PatchPass): Iterable<Diagnostic | undefined> {
  const { run } = pass
  for (const step of pass.steps('base')) yield* inText(step.detail.spec, step.detail.node, ['base'], step, run)
  for (const patch of pass.steps('patch')) {
    for (const step of childrenOfKind(patch, 'transform')) {
      const { spec, node, chosen } = step.detail
      if (chosen !== undefined) yield* inText(spec, node, chosen, step, run)
    }
    for (const read of patch.reads.filter((each) => readsXr(each, pass))) {
      for (const { value, path } of nonStrings(valueAt(read.document, read.path), read.path)) {
        yield retyped(value, path, sourceOf(run.timeline, read.place, path, patch.start), patch, run)
      }
    }
  }
}

/** Unquoted words and digits that reach a resource as something other than what they look like. */
export function retypedScalars(pass: PatchPass): Diagnostic[] {
  if (!pass.run.workspace.files.some(({ text }) => SUSPECT.test(text))) return []
  return [...candidates(pass)].filter((found) => found !== undefined)
}
