import { READY_ANNOTATION } from '../../../compose/functions/go-templating/annotations.ts'
import { identify } from '../../../compose/functions/identify.ts'
import { isMap, isList, type Value } from '../../../go/value.ts'
import { conditionOf } from '../../../kube/conditions.ts'
import { nameOf, type KubeObject } from '../../../kube/object.ts'
import { appendItem, fixOf, removeEntry } from '../../../kube/yaml/edit.ts'
import type { Diagnostic } from '../../../trace/diagnostic.ts'
import { inDesired } from '../../../trace/place.ts'
import { childrenOfKind, enclosing, type Step } from '../../../trace/step.ts'
import { listNames } from '../../../trace/wording.ts'
import { documentsOf, type Workspace } from '../../../workspace/workspace.ts'
import { sourceOf } from '../../origin.ts'
import type { Rule, Run } from '../../rule.ts'
import { finalCalls, lastReconciles } from './last-reconciles.ts'

const AUTO_READY = 'function-auto-ready'

type Call = Step<'function'>

function mentions(value: Value | undefined, text: string): boolean {
  if (typeof value === 'string') return value.includes(text)
  return (isList(value) || isMap(value)) && Object.values(value).some((item) => mentions(item, text))
}

/** Whether a step could mark a resource ready, were the resource to become so. */
function mayMarkReady(call: Call, name: string, isReady: boolean): boolean {
  const { matched, request, response } = call.detail
  if (!response?.desired.resources.has(name)) return false
  if (matched?.name === AUTO_READY) return true
  if (matched?.name === 'function-patch-and-transform') {
    return childrenOfKind(call, 'resource').some(({ detail }) => detail.name === name)
  }
  // These decide for themselves. Only a resource that is Ready, and still not marked, shows that they will not.
  const opaque = matched === undefined || call.fidelity === 'supplied' || request.input?.source === 'FileSystem'
  return !isReady && (opaque || mentions(request.input, READY_ANNOTATION))
}

/** The resources that nothing in a pipeline will ever mark ready. */
function neverReady(calls: readonly Call[]): string[] {
  const { request, response } = calls.at(-1)?.detail ?? {}
  if (response === undefined || response.desired.composite?.ready !== undefined) return []
  if (calls.some(({ outcome }) => outcome !== 'applied')) return []
  return [...response.desired.resources].flatMap(([name, { ready }]) => {
    const isReady = conditionOf(request?.observed.resources.get(name)?.resource, 'Ready')?.status === 'True'
    return ready !== undefined || calls.some((call) => mayMarkReady(call, name, isReady)) ? [] : name
  })
}

function autoReadyName(workspace: Workspace): string {
  const declared = documentsOf(workspace, 'functions').map(({ value }) => nameOf(value))
  return declared.find((name) => identify(workspace, name, undefined)?.name === AUTO_READY) ?? AUTO_READY
}

function missingAutoReady(reconcile: Step, { workspace }: Run): Diagnostic | undefined {
  const calls = finalCalls(reconcile)
  const names = neverReady(calls)
  const pipeline = childrenOfKind(reconcile, 'select')[0]?.detail.node?.at('spec', 'pipeline')
  if (names.length === 0 || pipeline === undefined) return undefined
  const early = calls.find(({ detail }) => detail.matched?.name === AUTO_READY)?.detail
  const [step, name] = [early?.step ?? 'automatically-detect-readiness', early?.name ?? autoReadyName(workspace)]
  const append = appendItem(pipeline, [], { step, functionRef: { name } })
  const move = early?.request.input === undefined ? early && removeEntry(early.node) : []
  const cure = early
    ? `${step} sees only what earlier steps compose: move it to the end.`
    : `Add a last step that runs ${AUTO_READY}.`
  return {
    code: 'auto-ready-missing',
    severity: 'warning',
    message: `No step marks ${listNames(names)} as ready, so the XR will never be Ready. ${cure}`,
    source: early?.node.at('step').range ?? pipeline.keyRange,
    step: calls.at(-1)?.id,
    fix: move ? fixOf(`Move ${step} to the end`, move, append) : fixOf('Add an auto-ready step', append),
  }
}

function stateOf(object: KubeObject | undefined): string {
  if (object === undefined) return 'does not exist'
  const [ready, synced] = [conditionOf(object, 'Ready'), conditionOf(object, 'Synced')]
  if (ready?.status === 'True') return 'is Ready itself, but its readiness checks or the pipeline do not count it so'
  if (synced?.status === 'False') return `has Synced=False (${synced.message ?? synced.reason})`
  if (ready === undefined)
    return 'has no Ready condition. If nothing here reconciles it, paste its Composition or add a status event'
  return `has Ready=${ready.status} (${ready.message ?? ready.reason})`
}

function* unreadyResources(reconcile: Step, { timeline }: Run): Generator<Diagnostic> {
  const xr = reconcile.subject
  if (xr === undefined || conditionOf(timeline.documentAt(xr), 'Ready')?.status !== 'False') return
  const applied = new Map(childrenOfKind(reconcile, 'apply').map((step) => [step.detail.name, step]))
  const resources = childrenOfKind(reconcile, 'conditions')[0]?.detail.resources ?? []
  for (const [index, { name, ready }] of resources.entries()) {
    if (ready) continue
    const key = applied.has(name) ? name : String(index)
    const step = applied.get(key)
    yield {
      code: 'composite-not-ready',
      severity: 'info',
      message: `${xr.ref.kind} ${xr.ref.name} is not Ready, because ${name} ${stateOf(step?.subject && timeline.documentAt(step.subject))}.`,
      source:
        sourceOf(timeline, inDesired(xr.ref, step === undefined ? name : key), ['kind']) ??
        sourceOf(timeline, xr, ['kind']),
      step: (step ?? reconcile).id,
    }
  }
}

/** Why an XR is not Ready: for want of a step that says so, or, when a simulation ends, because of which resource. */
const readiness: Rule = function* (run) {
  const lastPhase = run.trace.steps[0]?.children.findLast(({ kind }) => kind === 'phase')
  for (const reconcile of lastReconciles(run.trace)) {
    const missing = missingAutoReady(reconcile, run)
    if (missing !== undefined) yield missing
    else if (lastPhase !== undefined && enclosing(reconcile, 'phase') === lastPhase)
      yield* unreadyResources(reconcile, run)
  }
}

export const rules: readonly Rule[] = [readiness]
