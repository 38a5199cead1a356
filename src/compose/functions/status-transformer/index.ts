import { GoError, goMessage } from '../../../go/error.ts'
import { execute, parsePlainTemplate } from '../../../go/template/index.ts'
import { Typed } from '../../../go/typed.ts'
import { within } from '../../../go/within.ts'
import type { Recorder } from '../../../trace/recorder.ts'
import type { SourceNode } from '../../../trace/source.ts'
import { passThrough, RESERVED_CONDITIONS } from '../../function.ts'
import type {
  CompositionFunction,
  FunctionCondition,
  FunctionResult,
  RunFunctionRequest,
  Target,
} from '../../function.ts'
import { beginRule, readField, readInput, type RuleStep } from '../rules/steps.ts'
import { INPUT, type CreateEvent, type Hook, type SetCondition } from './input.ts'
import { extraResourcesIn, matches, subjectsOf, type Candidates, type Captures } from './match.ts'

export { INPUT } from './input.ts'

const SUCCESS = 'StatusTransformationSuccess'

/**
 * function-status-transformer 0.5.1: sets conditions and raises events on the XR from the conditions of other objects.
 * Nothing is fatal to it: an error only turns its own condition false.
 */
export const run: CompositionFunction = async (request, call) => {
  const transformer = new Transformer(request)
  try {
    const { statusConditionHooks: hooks = [] } = readInput(INPUT, request, call)
    hooks.forEach((hook, index) =>
      transformer.runHook(hook, index, call.source.at('statusConditionHooks', index), call.step),
    )
  } catch (error) {
    transformer.fail(call.step, 'InputFailure', goMessage(error))
  }
  const { conditions, results, failed } = transformer
  if (!failed) conditions.push({ type: SUCCESS, status: 'True', reason: 'Available', target: 'Composite' })
  return { ...passThrough(request), conditions, results }
}

class Transformer {
  readonly conditions: FunctionCondition[] = []
  readonly results: FunctionResult[] = []
  failed = false
  private readonly typesSet = new Set<string>()
  private extras: Candidates | undefined

  constructor(private readonly request: RunFunctionRequest) {}

  fail(step: Recorder, reason: string, message: string): void {
    this.failed = true
    this.conditions.push({ type: SUCCESS, status: 'False', reason, message, target: 'Composite' })
    step.report({
      code: 'status-transformer-failed',
      severity: 'warning',
      message: `The pipeline goes on, and only the XR's condition ${SUCCESS} tells of this: ${message}`,
    })
  }

  runHook(hook: Hook, index: number, node: SourceNode, parent: Recorder): void {
    const step = beginRule(parent, `Hook ${index + 1}`, { type: 'hook' }, node)
    const where = `statusConditionHookIndex: ${index}`
    const captures: Captures = new Map()
    const matched = hook.matchers?.every((matcher, at) => {
      const source = node.at('matchers', at)
      if (matcher.includeExtraResources) {
        this.extras ??= readField(step, source, 'cannot load extra-resources', () =>
          extraResourcesIn(this.request.context),
        )
      }
      const child = beginRule(step, matcher.name ?? `Matcher ${at + 1}`, { type: 'matcher' }, source)
      return this.guard(child, 'MatchFailure', `cannot match resources, ${where}, matchConditionIndex: ${at}`, () => {
        const subjects = subjectsOf(matcher, source, child, this.request, this.extras ?? new Map())
        const met = matches(matcher, subjects, captures)
        if (!met)
          child.end('skipped', subjects.length === 0 ? 'no observed resource has this name' : 'the conditions differ')
        return met
      })
    })
    if (!matched || hook.matchers?.length === 0) return step.end('skipped', 'it does not match')
    hook.setConditions?.forEach((entry, at) => {
      const title = `Set ${entry.condition?.type ?? 'a condition'}`
      const child = beginRule(step, title, { type: 'outcome' }, node.at('setConditions', at))
      const context = `cannot set condition, ${where}, setConditionIndex: ${at}`
      this.guard(child, 'SetConditionFailure', context, () => this.setCondition(entry, captures, child))
    })
    hook.createEvents?.forEach((entry, at) => {
      const child = beginRule(step, 'Raise an event', { type: 'outcome' }, node.at('createEvents', at))
      const context = `cannot create event, ${where}, createEventIndex: ${at}`
      this.guard(child, 'SetConditionFailure', context, () => this.createEvent(entry, captures, child))
    })
  }

  private guard<T>(step: RuleStep, reason: string, context: string, work: () => T): T | undefined {
    try {
      return work()
    } catch (error) {
      step.end('failed', goMessage(error))
      this.fail(step, reason, `${context}: ${goMessage(error)}`)
      return undefined
    }
  }

  private setCondition({ condition = {}, force, target }: SetCondition, captures: Captures, step: RuleStep): void {
    const { type = '', status, reason = '', message } = condition
    if (this.typesSet.has(type) && !force) return step.end('skipped', `${type} is already set, and force is not true`)
    this.conditions.push({
      type,
      status: status === 'True' || status === 'False' ? status : 'Unknown',
      reason,
      message: message && fillIn(message, captures, step),
      target: targetOf(target),
    })
    this.typesSet.add(type)
    if (!RESERVED_CONDITIONS.includes(type)) return
    step.report({
      code: 'status-condition-reserved',
      severity: 'warning',
      message: `Crossplane sets the condition ${type} itself, and ignores this one. Use another type, such as Database${type}.`,
    })
  }

  private createEvent({ event = {}, target }: CreateEvent, captures: Captures, step: RuleStep): void {
    const { type = 'Normal', reason, message = '' } = event
    if (type !== 'Normal' && type !== 'Warning')
      throw new GoError(`invalid type ${type}, must be one of [Normal, Warning]`)
    this.results.push({ severity: type, reason, message: fillIn(message, captures, step), target: targetOf(target) })
  }
}

function targetOf(target: string | undefined): Target {
  return target === 'CompositeAndClaim' ? target : 'Composite'
}

/** A message is a template only when something was captured. */
function fillIn(message: string, captures: Captures, step: RuleStep): string {
  if (captures.size > 0) {
    const template = within('cannot parse template', () => parsePlainTemplate('', message))
    const data = new Typed('map[string]string', Object.fromEntries(captures))
    return within('cannot execute template', () => execute(template, data))
  }
  if (message.includes('{{')) {
    step.report({
      code: 'status-message-not-filled',
      severity: 'warning',
      message:
        'This message is used as it stands, braces and all, because no matcher captured anything. Give a matcher a message with a named group, such as (?P<Error>.+).',
    })
  }
  return message
}
