import { rosterOf } from '../explain/roster.ts'
import type { Run } from '../explain/rule.ts'
import type { Path } from '../go/path.ts'
import type { Field } from '../kube/yaml/field.ts'
import type { Diagnostic } from '../trace/diagnostic.ts'
import type { SourceRange } from '../trace/source.ts'
import { enclosing, type Step } from '../trace/step.ts'
import type { File } from '../workspace/workspace.ts'
import { readPlace } from './change.ts'
import { readPath, readStore } from './expectation.ts'

/** What the page shows beside a guide, in words that outlive an edit. With no finding or step, it is the end of the run. */
export interface Focus {
  readonly pane: string
  readonly resource: string | undefined
  /** A finding's code. Its step is selected. */
  readonly finding?: string | undefined
  /** A step's kind. Those of the resource that have the `title`, `outcome` and `phase` fit. */
  readonly step?: string | undefined
  /** A part of the step's title. */
  readonly title?: string | undefined
  readonly outcome?: string | undefined
  /** Counts from 1. */
  readonly phase?: number | undefined
  /** Which of the steps that fit, counted from 1. */
  readonly nth?: number | undefined
  readonly field: { readonly store: string; readonly path: Path } | undefined
  /** Text to mark in the editor, in place of the step's own lines. */
  readonly mark: string | undefined
}

function readCount(field: Field): number | undefined {
  return typeof field.value === 'bigint' && field.value > 0 ? Number(field.value) : field.expected('a number from 1')
}

export function readFocus(show: Field, files: readonly File[]): Focus {
  show.optional(() =>
    show.map(['pane', 'resource', 'finding', 'step', 'title', 'outcome', 'phase', 'nth', 'field', 'in', 'mark']),
  )
  const text = (key: string): string | undefined => show.at(key).optional((field) => field.text())
  return {
    pane: show.at('pane').oneOf('resources', 'terraform', 'reconcile', 'graph') ?? 'resources',
    resource: text('resource'),
    finding: text('finding'),
    step: text('step'),
    title: text('title'),
    outcome: show.at('outcome').oneOf('applied', 'waiting', 'skipped', 'failed'),
    phase: show.at('phase').optional(readCount),
    nth: show.at('nth').optional(readCount),
    field: show.at('field').optional((field) => ({ store: readStore(show), path: readPath(field) })),
    mark: show.at('mark').optional((field) => readPlace(field, files)),
  }
}

export interface Spot {
  readonly step: number
  /** A `Member`'s id. */
  readonly resource: string | undefined
  /** The finding's lines. */
  readonly source: SourceRange | undefined
}

/** Where a focus points in a run. Undefined when the run has no such thing, as after an edit that cures the fault. */
export function findFocus(run: Run, diagnostics: readonly Diagnostic[], focus: Focus): Spot | undefined {
  const roster = rosterOf(run)
  const member = roster.members.find(({ name }) => name === focus.resource)
  if (focus.resource !== undefined && member === undefined) return undefined
  const resource = member?.id
  if (focus.finding !== undefined) {
    const finding = diagnostics.find(({ code }) => code === focus.finding)
    return finding && { step: finding.step ?? 0, resource, source: finding.source }
  }
  const fits = (step: Step): boolean =>
    step.kind === (focus.step ?? 'run') &&
    step.title.includes(focus.title ?? '') &&
    step.outcome === (focus.outcome ?? step.outcome) &&
    (focus.phase === undefined || enclosing(step, 'phase')?.detail.index === focus.phase - 1) &&
    (member === undefined || step.subject === undefined || roster.at(step.subject) === member)
  const step = run.trace.steps.filter(fits)[(focus.nth ?? 1) - 1]
  return step && { step: step.id, resource, source: undefined }
}
