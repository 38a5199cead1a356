import { valueAt, type Path } from '../../../go/path.ts'
import { jsonEqual, type Value } from '../../../go/value.ts'
import { fixOf, replaceValue } from '../../../kube/yaml/edit.ts'
import type { Diagnostic } from '../../../trace/diagnostic.ts'
import { objectKey, type ObjectRef } from '../../../trace/place.ts'
import { enclosing, lastBelow, type Step, type Write } from '../../../trace/step.ts'
import { showValue } from '../../../trace/wording.ts'
import {
  cloudOf,
  fieldName,
  isLateInitialized,
  nameIn,
  pastedNode,
  sourceAt,
  specPathOf,
  standingsOf,
  writerAt,
  type Standing,
} from './standing.ts'

/** The changes that Terraform could make only by replacing the object, which Upjet refuses. */
export function refusedReplacement(standing: Standing): Diagnostic[] | undefined {
  const plan = lastBelow(standing.pass, 'plan')
  if (plan?.detail.plan.action !== 'replace') return undefined
  return plan.detail.plan.replacements.map(({ path }) => explain(standing, plan, path))
}

function explain(standing: Standing, plan: Step<'plan'>, attribute: Path): Diagnostic {
  const path = specPathOf(standing, attribute)
  const field = `${fieldName(path ?? attribute)} of ${standing.name}`
  const wanted = valueAt(plan.reads.find(({ place }) => place.store === 'config')?.document, attribute)
  const read = valueAt(standing.state, attribute)
  const source = sourceAt(standing, path)
  if (
    path !== undefined &&
    typeof read === 'string' &&
    wanted &&
    jsonEqual(wanted, valueAt(cloudOf(standing), attribute))
  ) {
    const node = pastedNode(standing)?.at(...path)
    return {
      code: 'two-spellings',
      severity: 'error',
      message:
        `${field} is ${showValue(wanted)} in the spec and reads back as ${showValue(read)}. They mean the same, but ` +
        `this provider version sees a change that needs replacement, which Upjet refuses. Write ${showValue(read)}.`,
      source,
      step: plan.id,
      fix: node && fixOf(`Write ${read}`, replaceValue(node, read)),
    }
  }
  const rival = rivalOf(standing, attribute)
  if (rival !== undefined) {
    const whole = specPathOf(standing, attribute.slice(0, 1)) ?? attribute
    const copied = isLateInitialized(writerAt(standing, whole)) ? ', added by late initialization,' : ''
    return {
      code: 'two-owners',
      severity: 'error',
      message:
        `${standing.name} and ${nameIn(standing.run, rival)} both own ${fieldName(whole)} in the cloud: the ` +
        `${fieldName(whole)} of ${standing.ref.name}${copied} stands for the whole value, and undoing what the other ` +
        'wrote would replace the cloud object, which Upjet refuses. Keep one owner.',
      source: sourceAt(standing, whole),
      step: plan.id,
    }
  }
  const secret = standing.facts.schema.attributes.get(String(attribute[0]))?.sensitive === true
  const values = secret ? '' : ` from ${show(read)} to ${show(wanted)}`
  const writer = path && writerAt(standing, path)
  const cameLate = writer !== undefined && arrivedAfterCreation(standing, writer)
  const finding = { code: 'needs-replacement', source, step: (writer?.step ?? plan).id } as const
  const refused = `Changing ${field}${values} would replace the cloud object. Upjet refuses that, and applies no other change either.`
  // The generic cloud accepts a creation that a real one may refuse until the value has arrived.
  const unsure = cameLate && lastBelow(standing.pass, 'refresh')?.fidelity === 'generic'
  if (unsure && read && !secret && namesResource(standing, wanted) && !namesResource(standing, read)) {
    const message = `${refused} Patchbay took ${show(read)} to exist. If that is only a placeholder, a real cloud refuses the creation until the value arrives, and all is well.`
    return { ...finding, severity: 'info', message }
  }
  const advice = cameLate
    ? 'It was created before this value arrived. Hold it back until then, as policy.fromFieldPath: Required does for a patch.'
    : 'Restore the value, or delete the resource and create it anew.'
  return { ...finding, severity: unsure ? 'warning' : 'error', message: `${refused} ${advice}` }
}

/** The other resource whose operation last changed a top-level attribute of this one's cloud object. */
function rivalOf({ run, pass, ref }: Standing, [name = '']: Path): ObjectRef | undefined {
  const place = lastBelow(pass, 'refresh')?.reads.find((read) => read.place.store === 'cloud')?.place
  const writes = place === undefined ? [] : run.timeline.history(place)
  const step = writes.findLast(
    ({ index, before, after }) => index < pass.start && !jsonEqual(valueAt(before, [name]), valueAt(after, [name])),
  )?.step
  const writer = step?.kind === 'cloud-write' ? step.subject?.ref : undefined
  return writer !== undefined && objectKey(writer) !== objectKey(ref) ? writer : undefined
}

/** Whether a value is the ID or the ARN of another resource's cloud object. */
function namesResource(standing: Standing, value: Value | undefined): boolean {
  return (
    typeof value === 'string' &&
    standingsOf(standing.run).some((other) => other !== standing && [other.state?.id, other.state?.arn].includes(value))
  )
}

/** Whether a Composition wrote the field in the phase in which the cloud object was made, with no event to cause it. */
function arrivedAfterCreation({ run, ref }: Standing, writer: Write): boolean {
  const creation = run.timeline.history({ store: 'state', ref }).findLast(({ step }) => step.kind === 'cloud-write')
  return (
    creation !== undefined &&
    creation.index < writer.index &&
    enclosing(creation.step, 'phase') === enclosing(writer.step, 'phase') &&
    enclosing(writer.step, 'reconcile')?.detail.controller === 'composite'
  )
}

function show(value: Value | undefined): string {
  return value === undefined || value === null ? 'nothing' : showValue(value)
}
