import { spellPath, stringAt } from '../../../go/path.ts'
import type { Diagnostic } from '../../../trace/diagnostic.ts'
import type { Read, Step } from '../../../trace/step.ts'
import { listNames } from '../../../trace/wording.ts'
import type { Rule } from '../../rule.ts'
import { resourceOf, type PatchPass } from '../../verdicts/passes.ts'
import { at, labelFor, overPasses, sourceNode } from './finding.ts'
import { feedersOf, hasOtherAuthors, readsXr } from './status-flow.ts'

/** A Required patch whose source is not there. */
interface Wait {
  readonly step: Step<'patch'>
  readonly resource: string
  readonly read: Read
  /** The resources whose patches would write that source. */
  readonly on: readonly string[]
  /** Whether a later round can bring it. */
  readonly mayCome: boolean
}

function waitsIn(pass: PatchPass): Wait[] {
  return pass.steps('patch').flatMap((step) => {
    const { spec, missing = -1 } = step.detail
    const [read, resource] = [step.reads[missing], resourceOf(step)]
    if (read === undefined || resource === undefined || stringAt(spec, 'policy', 'fromFieldPath') !== 'Required')
      return []
    const isXr = readsXr(read, pass)
    const feeders = isXr ? feedersOf(pass, read.path) : []
    const mayCome = !isXr || feeders.length > 0 || (read.path[0] === 'status' && hasOtherAuthors(pass))
    return [{ step, resource, read, mayCome, on: feeders.flatMap((feeder) => feeder.resource ?? []) }]
  })
}

/** The held resources that wait, in the end, only on one another. */
function deadlocked(held: readonly Wait[]): Map<string, Wait> {
  const stuck = new Map(held.filter(({ on }) => on.length > 0).map((wait) => [wait.resource, wait]))
  for (let size = -1; size !== stuck.size;) {
    size = stuck.size
    const awaited = new Set([...stuck.values()].flatMap(({ on }) => on))
    for (const [name, { on }] of stuck)
      if (!awaited.has(name) || !on.every((other) => stuck.has(other))) stuck.delete(name)
  }
  return stuck
}

function describe(wait: Wait, pass: PatchPass): Pick<Diagnostic, 'code' | 'severity' | 'message'> | undefined {
  const { step, read, on, mayCome } = wait
  const resource = labelFor(wait.resource)
  const field = spellPath(read.path)
  if (step.detail.holds) {
    const [feeder] = feedersOf(pass, read.path)
    // A simulation has ended by now, so only a render has a next round to speak of.
    const when = pass.run.mode === 'render' ? `Expect ${resource} one reconcile after that` : 'In this run it never has'
    const outlook =
      on.length > 0 && feeder !== undefined
        ? `, which ${labelFor(on[0]!)} will write once it has ${feeder.from}. ${when}`
        : mayCome
          ? ', which is not set yet'
          : ', which the XR does not have. Set it, or make the patch Optional'
    const message = `${resource} is on hold: this patch requires ${field}${outlook}.`
    // Holding a resource until the user sets a field is also how an optional resource is written.
    return { code: 'resource-held', severity: 'info', message }
  }
  if (step.detail.mode === 'native') {
    const message = `This patch requires ${field} of ${resource}. Until that is set, every reconcile of the XR fails here, and later resources are not read.`
    return { code: 'required-source-missing', severity: 'info', message }
  }
  if (!/From(Composite|Environment)/.test(step.detail.type)) return undefined
  const message = `This patch requires ${field}, which is not set. Required holds back only a new resource: ${resource} exists, so it is applied without ${step.detail.to}.`
  return {
    code: 'required-source-missing',
    severity: mayCome && pass.run.mode === 'render' ? 'info' : 'warning',
    message,
  }
}

function* requiredSources(pass: PatchPass): Iterable<Diagnostic> {
  const waits = waitsIn(pass)
  const stuck = deadlocked(waits.filter(({ step }) => step.detail.holds))
  for (const wait of waits) {
    const { step, resource, read, on } = wait
    const where = at(step, sourceNode(step, step.detail.missing ?? 0))
    if (stuck.get(resource) === wait) {
      const others = [...new Set(on)].map((name) => (name === resource ? 'itself' : labelFor(name)))
      const message = `${labelFor(resource)} can never be created: it requires ${spellPath(read.path)}, which comes only from ${listNames(others)}, and ${listNames([...stuck.keys()].map(labelFor))} cannot start without that. Make one of these patches Optional.`
      yield { ...where, code: 'resources-wait-for-each-other', severity: 'error', message }
    } else {
      const found = describe(wait, pass)
      if (found !== undefined) yield { ...where, ...found }
    }
  }
}

export const rules: readonly Rule[] = [overPasses(requiredSources)]
