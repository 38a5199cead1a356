import { unlessFailing } from '../../../go/error.ts'
import type { Path } from '../../../go/path.ts'
import type { Value } from '../../../go/value.ts'
import { parseFieldPath } from '../../../kube/fieldpath.ts'
import type { Diagnostic } from '../../../trace/diagnostic.ts'
import { fieldRange, type SourceNode, type SourceRange } from '../../../trace/source.ts'
import type { Step } from '../../../trace/step.ts'
import { fileText } from '../../../workspace/workspace.ts'
import type { Rule, Run } from '../../rule.ts'
import { lastPasses, patchPasses, resourceOf, type PatchPass } from '../../verdicts/passes.ts'

/** Reads findings off the last reconcile of an XR in a phase. What only an earlier one shows has resolved itself. */
export type PassRule = (pass: PatchPass) => Iterable<Diagnostic>

export function overPasses(...rules: readonly PassRule[]): Rule {
  return (run) => lastPasses(patchPasses(run), true).flatMap((pass) => rules.flatMap((rule) => [...rule(pass)]))
}

/** The resource that a step is about. One without a name is called as Crossplane calls it. */
export function labelOf(step: Step): string {
  return labelFor(resourceOf(step) ?? '')
}

export function labelFor(name: string): string {
  return /^\d+$/.test(name) ? `resource ${Number(name) + 1}` : name
}

/** Puts a finding at a step, and within it at a field when that is in the text. */
export function at(step: Step, field?: SourceNode): Pick<Diagnostic, 'step' | 'source'> {
  return { step: step.id, source: field?.exact ? fieldRange(field) : step.source }
}

/** Where a patch names one of its sources. */
export function sourceNode({ detail }: Step<'patch'>, index: number): SourceNode {
  const holder = detail.type.startsWith('Combine') ? detail.node.at('combine', 'variables', index) : detail.node
  return holder.at('fromFieldPath')
}

/** The empty path for one that is malformed. */
export function pathOf(text: string): Path {
  return unlessFailing(() => parseFieldPath(text)) ?? []
}

export function convertTo(toType: string): Value {
  return { type: 'convert', convert: { toType } }
}

/** The patch's source, when that is what a transform gets, unchanged. */
export function directSource(transform: Step<'transform'>): string | undefined {
  const patch = transform.parent
  const isDirect =
    patch?.kind === 'patch' && patch.children[0] === transform && !patch.detail.type.startsWith('Combine')
  return isDirect ? patch.detail.from[0] : undefined
}

export function textOf(range: SourceRange | undefined, { workspace }: Run): string | undefined {
  return range && fileText(workspace, range.file).slice(range.start, range.end)
}
