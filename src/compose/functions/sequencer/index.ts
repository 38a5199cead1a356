import { cached } from '../../../go/cached.ts'
import { goMessage } from '../../../go/error.ts'
import { countOperations } from '../../../go/limit.ts'
import { listAt, stringAt } from '../../../go/path.ts'
import { compile } from '../../../go/regexp.ts'
import { quote } from '../../../go/strconv.ts'
import { inDesired } from '../../../trace/place.ts'
import type { SourceNode } from '../../../trace/source.ts'
import { passThrough } from '../../function.ts'
import type { Call, CompositionFunction, FunctionResult, Resource, RunFunctionRequest } from '../../function.ts'
import { flag, listOf, OBJECT_FIELDS, struct, text, type Decoded } from '../input.ts'
import { checkAlternatives } from '../rules/name-pattern.ts'
import {
  attempt,
  beginRule,
  checkTtl,
  orFatal,
  readField,
  readInput,
  RpcFailure,
  type RuleStep,
} from '../rules/steps.ts'
import { isUsage, usageOf } from './usage.ts'

const RULE = struct('v1beta1.SequencingRule', {
  condition: text(),
  deleteOnly: flag,
  sequence: listOf(text('resource.Name')),
})

export const INPUT = struct('v1beta1.Input', {
  ...OBJECT_FIELDS,
  cacheTTL: text(),
  enableDeletionSequencing: flag,
  replayDeletion: flag,
  usageVersion: text('v1beta1.UsageVersion'),
  resetCompositeReadiness: flag,
  rules: listOf(RULE),
})

type Cel = typeof import('./condition.ts')

/** One name or pattern of a sequence. */
interface Entry {
  readonly pattern: string
  readonly node: SourceNode
}

/** function-sequencer 0.6.0: holds back each resource until those before it in a sequence are ready. */
export const run: CompositionFunction = async (request, call) => {
  const conditional = listAt(request.input, 'rules').some((rule) => stringAt(rule, 'condition'))
  const cel = conditional ? await import('./condition.ts') : undefined
  const results: FunctionResult[] = []
  return orFatal({ ...passThrough(request), results }, () => {
    const input = readInput(INPUT, request, call)
    checkTtl(call, 'cacheTTL', input.cacheTTL)
    const sequencer = new Sequencer(input, request, call, results)
    input.rules?.forEach((rule, index) => sequencer.apply(rule, call.source.at('rules', index), cel))
    return { ...passThrough(request), desired: sequencer.finish(), results }
  })
}

class Sequencer {
  private readonly resources: Map<string, Resource>
  private readonly usages = new Map<string, Resource>()
  /** The names that each entry matches, desired or observed. */
  private readonly matches = new Map<Entry, string[]>()
  private holding = false

  constructor(
    private readonly input: Decoded<typeof INPUT>,
    private readonly request: RunFunctionRequest,
    private readonly call: Call,
    private readonly results: FunctionResult[],
  ) {
    this.resources = new Map(request.desired.resources)
  }

  apply({ sequence = [], condition, deleteOnly }: Decoded<typeof RULE>, node: SourceNode, cel: Cel | undefined): void {
    const entries = sequence.map((pattern, index) => ({ pattern, node: node.at('sequence', index) }))
    const step = beginRule(this.call.step, sequence.join(' → '), { type: 'sequence' }, node)
    const spelled = `[${sequence.join(' ')}]`
    const applies =
      !condition ||
      attempt(step, `cannot evaluate condition ${quote(condition)} for sequence ${spelled}`, () =>
        cel!.holds(condition, node.at('condition'), step, this.request, this.call),
      )
    if (!applies) {
      this.say(`Skipping sequence ${spelled}: condition ${quote(condition)} evaluated to false`)
      step.end('skipped', 'its condition is false')
    }
    if (this.input.enableDeletionSequencing) this.protect(entries, step)
    if (!applies || deleteOnly) return
    entries.forEach((entry, index) => {
      if (index > 0 && !this.request.observed.resources.has(entry.pattern))
        this.hold(entry, entries.slice(0, index), step)
    })
  }

  finish(): RunFunctionRequest['desired'] {
    const { composite } = this.request.desired
    const reset = this.holding && this.input.resetCompositeReadiness
    return {
      composite: reset ? { resource: {}, ...composite, ready: false } : composite,
      resources: new Map([...this.resources, ...this.usages]),
    }
  }

  private say(message: string): void {
    this.results.push({ severity: 'Normal', message, target: 'Composite' })
  }

  /** A pattern is anchored at both ends, unless it has an anchor of its own. */
  private matching(entry: Entry, among: ReadonlyMap<string, Resource>, step: RuleStep): string[] {
    const { pattern, node } = entry
    const all = cached(this.matches, entry, () => {
      const anchored = pattern.startsWith('^') || pattern.endsWith('$') ? pattern : `^${pattern}$`
      const regexp = readField(step, node, `cannot compile regex ${pattern}`, () => compile(anchored))
      const { desired, observed } = this.request
      const names = [...new Set([...desired.resources.keys(), ...observed.resources.keys()])].filter((name) =>
        regexp.test(name),
      )
      checkAlternatives(pattern, names, node, step)
      return names
    })
    countOperations(all.length)
    return all.filter((name) => among.has(name))
  }

  private hold(entry: Entry, earlier: readonly Entry[], parent: RuleStep): void {
    const resetsReadiness = this.input.resetCompositeReadiness ?? false
    const detail = { type: 'hold', held: [], waitsFor: undefined, unready: [], resetsReadiness } as const
    const step = beginRule(parent, `Release ${entry.pattern}`, detail, entry.node)
    for (const before of earlier) {
      const needed = this.matching(before, this.resources, step)
      const unready = needed.filter((name) => this.resources.get(name)!.ready !== true)
      const held = this.matching(entry, this.resources, step).filter(
        (name) => !this.request.observed.resources.has(name),
      )
      if (needed.length > 0 && unready.length === 0) continue
      const state = `is not fully ready (${needed.length - unready.length} of ${needed.length})`
      const reason = `${quote(before.pattern)} ${needed.length === 0 ? 'does not exist yet' : state}`
      this.say(`Delaying creation of resource(s) matching ${quote(entry.pattern)} because ${reason}`)
      for (const name of held) {
        step.write(inDesired(this.call.xr, name), this.resources.get(name)!.resource, undefined)
        this.resources.delete(name)
        this.holding = true
      }
      step.detail = { ...detail, held, waitsFor: before, unready }
      step.end('waiting', reason)
      return
    }
  }

  /** Makes each existing resource a user of those just before it. Here a bad pattern fails the whole call. */
  private protect(entries: readonly Entry[], step: RuleStep): void {
    const observed = this.request.observed.resources
    try {
      entries.slice(1).forEach((entry, index) => {
        const users = this.matching(entry, observed, step).filter(
          (name) => !isUsage(observed.get(name)!.resource, this.input),
        )
        const used = this.matching(entries[index]!, this.resources, step).filter((name) => observed.has(name))
        for (const user of users) for (const name of used) this.addUsage(name, user, entry.node, step)
      })
    } catch (error) {
      throw new RpcFailure(`rpc error: code = Unknown desc = ${goMessage(error)}`)
    }
  }

  private addUsage(used: string, user: string, node: SourceNode, parent: RuleStep): void {
    const observed = this.request.observed.resources
    const name = `${user}-${used}-usage`
    const resource = usageOf(observed.get(used)!.resource, observed.get(user)!.resource, this.input)
    const step = beginRule(parent, `${user} uses ${used}`, { type: 'usage' }, node)
    step.subject = inDesired(this.call.xr, name)
    const before = this.usages.get(name) ?? this.resources.get(name)
    step.write(step.subject, before?.resource, resource, { origin: () => node.range })
    this.usages.set(name, { resource, ready: true })
  }
}
