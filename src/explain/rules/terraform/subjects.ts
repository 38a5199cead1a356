import { listAt, mapAt, startsWith, stringAt, type Path } from '../../../go/path.ts'
import { nameOf, typeOf, type KubeObject } from '../../../kube/object.ts'
import { groupOf, inDesired, placeKey, typeKey } from '../../../trace/place.ts'
import { fieldRange, type SourceNode, type SourceRange } from '../../../trace/source.ts'
import { enclosing, stepsOfKind, type Step } from '../../../trace/step.ts'
import { documentsOf, fileText, type Document } from '../../../workspace/workspace.ts'
import { sourceOf, writerOf } from '../../origin.ts'
import type { Run } from '../../rule.ts'

/** The text behind a field. */
export interface Cause {
  readonly source: SourceRange | undefined
  readonly step?: number | undefined
  /** The field itself, where it is plain YAML. */
  readonly node?: SourceNode | undefined
  /** The patch whose target is the field, or lies inside it. */
  readonly patch?: Step<'patch'> | undefined
}

/** A resource that the user wrote or composed. */
export interface Subject {
  readonly name: string
  readonly object: KubeObject
  causeOf(path: Path): Cause
  /** Whether a field that is absent now is written by something that has not acted yet, or that we cannot run. */
  mayGain(name: string): boolean
}

function causeAt(node: SourceNode, step?: number): Cause {
  return node.exact ? { source: fieldRange(node), node, step } : { source: node.keyRange ?? node.range, step }
}

function pasted({ value, source }: Pick<Document, 'value' | 'source'>): Subject {
  return { name: nameOf(value), object: value, causeOf: (path) => causeAt(source.at(...path)), mayGain: () => false }
}

function appliedBy({ value, source }: Document): Subject[] {
  return listAt(value, 'events').flatMap((event, index) => {
    const object = mapAt(event, 'apply')
    return object === undefined ? [] : [pasted({ value: object, source: source.at('events', index, 'apply') })]
  })
}

function composed(run: Run, apply: Step<'apply'>, reconcile: Step<'reconcile'>): Subject {
  const { name, object } = apply.detail
  const place = inDesired(reconcile.subject!.ref, name)
  const moment = apply.start
  return {
    name,
    object,
    causeOf(path) {
      const write = writerOf(run.timeline, place, path, moment)
      const step = write?.step
      if (step?.kind === 'base') {
        const node = step.detail.node.at('base', ...path)
        if (node.exact) return causeAt(node, step.id)
      }
      const patch = step?.kind === 'patch' && write?.paths?.some((aim) => startsWith(aim, path)) ? step : undefined
      return { source: sourceOf(run.timeline, place, path, moment), step: (step ?? apply).id, patch }
    },
    mayGain(field) {
      const word = new RegExp(`\\b${field}\\b`)
      const mentions = (range: SourceRange | undefined): boolean =>
        range !== undefined && word.test(fileText(run.workspace, range.file).slice(range.start, range.end))
      const writesIt = (step: Step): boolean => {
        if (step.outcome === 'not-run') return true
        if (step.kind === 'template') return mentions(enclosing(step, 'function')?.detail.node.range)
        if (step.kind === 'patch') return step.subject?.resource === name && step.outcome !== 'applied' && aims(step)
        return step.children.some(writesIt)
      }
      const aims = ({ detail }: Step<'patch'>): boolean => word.test(detail.to) || detail.to.endsWith('Provider')
      return writesIt(reconcile)
    },
  }
}

/**
 * The resources that were pasted or that a Scenario applies, and each composed one as it was last applied in each phase: what an earlier round lacked has
 * come by then. Kinds whose CRD was pasted are left to it.
 */
export function subjectsOf(run: Run): Subject[] {
  const last = new Map<string, Step<'apply'>>()
  for (const step of stepsOfKind(run.trace, 'apply')) {
    const xr = enclosing(step, 'reconcile')?.subject
    if (xr !== undefined) last.set(`${enclosing(step, 'phase')?.id} ${placeKey(xr)} ${step.detail.name}`, step)
  }
  const defined = documentsOf(run.workspace, 'crd').map(
    ({ value }) => `${stringAt(value, 'spec', 'names', 'kind')}.${stringAt(value, 'spec', 'group')}`,
  )
  return [
    ...documentsOf(run.workspace, 'required').map(pasted),
    ...documentsOf(run.workspace, 'scenario').flatMap(appliedBy),
    ...[...last.values()].map((step) => composed(run, step, enclosing(step, 'reconcile')!)),
  ].filter(({ object }) => groupOf(typeOf(object).apiVersion) !== '' && !defined.includes(typeKey(typeOf(object))))
}
