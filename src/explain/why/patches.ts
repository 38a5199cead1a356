import { startsWith, valueAt, type Path } from '../../go/path.ts'
import { isList, jsonEqual, type Value } from '../../go/value.ts'
import { fieldRange } from '../../trace/source.ts'
import { childrenOfKind, type Step } from '../../trace/step.ts'
import { showValue } from '../../trace/wording.ts'
import type { Link } from './link.ts'
import { locate, type Account, type Tracer, type Written } from './tracer.ts'

function transformLink(step: Step<'transform'>, cause: Link): Link {
  const { type, spec, node, output, chosen } = step.detail
  const entry = chosen && node.at(...chosen)
  return {
    kind: 'transform',
    title: `Transform: ${type}`,
    detail: showValue(valueAt(spec, [type]) ?? {}),
    value: output,
    step,
    source: entry?.exact ? fieldRange(entry) : step.source,
    causes: [cause],
  }
}

/** Where a part of what was written stood in the patch's value. An appended list's items have moved up. */
function partOf(output: Value | undefined, rest: Path, value: Value, before: Value | undefined): Path {
  const [index, ...below] = rest
  const appended = isList(before) && typeof index === 'number' ? [index - before.length, ...below] : undefined
  if (appended && !jsonEqual(valueAt(output, rest), value) && jsonEqual(valueAt(output, appended), value))
    return appended
  return locate(output, rest, value) ?? []
}

/** What went into a patch's transforms: its source, or the string that a Combine made of several. */
export function inputOf(step: Step<'patch'>, tracer: Tracer, part: Path = []): Link {
  const { type, node, spec, input } = step.detail
  const sources = step.reads.map((read) => tracer.read(read, step.start, [...read.path, ...part]))
  if (!type.startsWith('Combine')) return sources[0]!
  const detail = showValue(valueAt(spec, ['combine', 'string', 'fmt']) ?? '')
  const source = fieldRange(node.at('combine'))
  return { kind: 'combine', title: 'Combine', detail, value: input, step, source, causes: sources }
}

export function patchTitle({ detail: { type, via } }: Step<'patch'>): string {
  return via === undefined ? `${type} patch` : `${type} patch of PatchSet ${via.name}`
}

export function fromPatch({ write, path, value }: Written, tracer: Tracer): Account | undefined {
  const { step } = write
  if (step.kind !== 'patch') return undefined
  const transforms = childrenOfKind(step, 'transform')
  const aimed = write.paths?.find((target) => startsWith(path, target))
  const part =
    aimed === undefined || transforms.length > 0
      ? []
      : partOf(step.detail.value, path.slice(aimed.length), value, valueAt(write.before, aimed))
  const cause = transforms.reduce((input, transform) => transformLink(transform, input), inputOf(step, tracer, part))
  // A write to a later index of a list fills those before it.
  const title = aimed === undefined && value === null ? `Padding from a ${patchTitle(step)}` : patchTitle(step)
  return { kind: 'patch', title, source: step.source, via: step.detail.via?.source, causes: [cause] }
}
