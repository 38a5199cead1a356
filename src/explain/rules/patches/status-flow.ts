import { cached } from '../../../go/cached.ts'
import { overlaps, stringAt, type Path } from '../../../go/path.ts'
import { isSamePlace } from '../../../trace/place.ts'
import type { Read, Step } from '../../../trace/step.ts'
import { writerOf } from '../../origin.ts'
import { resourceOf, type PatchPass } from '../../verdicts/passes.ts'
import { pathOf } from './finding.ts'

/** A patch that is written to fill a field of the XR, whether or not it has run. */
export interface Feeder {
  /** Undefined for one of the input's `environment.patches`. */
  readonly resource: string | undefined
  readonly from: string
  readonly to: Path
}

const known = new WeakMap<PatchPass, readonly Feeder[]>()

export function feedersIn(pass: PatchPass): readonly Feeder[] {
  return cached(known, pass, () => [
    ...pass.steps('base').flatMap((base) =>
      base.detail.patches
        .filter(({ spec }) => stringAt(spec, 'type')?.includes('ToComposite'))
        .map(({ spec }) => {
          const from = stringAt(spec, 'fromFieldPath') ?? 'its combined fields'
          return { resource: resourceOf(base), from, to: pathOf(stringAt(spec, 'toFieldPath') ?? from) }
        }),
    ),
    ...pass
      .steps('patch')
      .filter((step) => resourceOf(step) === undefined && /ToComposite|FromEnvironment/.test(step.detail.type))
      .map(({ detail }) => ({ resource: undefined, from: detail.from.join(', '), to: pathOf(detail.to) })),
  ])
}

export function feedersOf(pass: PatchPass, path: Path): Feeder[] {
  return feedersIn(pass).filter(({ to }) => to.length > 0 && overlaps(to, path))
}

export function readsXr({ place }: Read, pass: PatchPass): boolean {
  return isSamePlace(place, pass.xr)
}

/** Whether something in the pipeline besides patches may write the XR's status or the environment. */
export function hasOtherAuthors(pass: PatchPass): boolean {
  return (
    pass
      .steps('function')
      .some(
        (step) =>
          !/auto-ready/.test(step.detail.name) &&
          !step.children.some(({ kind }) => kind === 'patch' || kind === 'resource'),
      ) || pass.steps('template').length > 0
  )
}

function isInvented({ place, path }: Read, step: Step, pass: PatchPass): boolean {
  const fidelity = writerOf(pass.run.timeline, place, path, step.start)?.step.fidelity
  return fidelity === 'generic' || fidelity === 'modelled'
}

/** Whether a patch read a value that a simulated provider made up, directly or through the XR's status. */
export function readsInvented(step: Step<'patch'>, pass: PatchPass): boolean {
  if (pass.run.mode === 'render') return false
  return step.reads.some((read) => {
    if (!readsXr(read, pass)) return isInvented(read, step, pass)
    return pass
      .steps('patch')
      .filter(({ writes }) =>
        writes.some(({ place, paths }) => !place.resource && paths?.some((to) => overlaps(to, read.path))),
      )
      .some((feeder) => feeder.reads.some((each) => !readsXr(each, pass) && isInvented(each, feeder, pass)))
  })
}
