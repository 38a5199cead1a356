import type { KindFacts } from '../../catalog/kind.ts'
import { sourceOf } from '../../explain/origin.ts'
import type { Member } from '../../explain/roster.ts'
import type { Run } from '../../explain/rule.ts'
import { mapAt, valueAt, type Path } from '../../go/path.ts'
import { compact } from '../../go/value.ts'
import { annotation, EXTERNAL_NAME, typeOf, type KubeObject } from '../../kube/object.ts'
import { factsOf, whyNotBacked } from '../../terraform/backing.ts'
import { toAttributePath, toFieldPath } from '../../terraform/paths.ts'
import type { PlanDetail } from '../../trace/kinds/provider.ts'
import type { SourceRange } from '../../trace/source.ts'
import { roundOf, type StepKind } from '../../trace/step.ts'
import { chosenAmong, presentAt, type Present } from '../resources/present.ts'
import type { Where } from '../resources/queries.ts'
import { yamlLines } from '../steps/shown.ts'
import { stepOf, type Session } from '../worker/session.ts'
import { configDocument, planDocument, stateDocument, type AttributeLine, type TerraformDocument } from './documents.ts'
import { historiesAt } from './history.ts'

const DOCUMENTS = { config: configDocument, state: stateDocument, plan: planDocument }

export type DocumentName = keyof typeof DOCUMENTS

const MADE_BY: Readonly<Partial<Record<StepKind, DocumentName>>> = { connect: 'config', refresh: 'state', plan: 'plan' }

/** The tab that the user chose. At any other step than `step`, one that makes a document shows that instead. */
export interface Picked {
  readonly name: DocumentName
  readonly step?: number
}

export interface TerraformRow extends Pick<Member, 'id' | 'name' | 'depth'> {
  /** Its Terraform type. Undefined when it has none. */
  readonly type: string | undefined
  /** The type follows by rule from a pasted CRD, and may well be wrong. */
  readonly guessed: boolean
  readonly action: PlanDetail['action'] | undefined
}

export interface PlanStop {
  readonly step: number
  readonly round: number | undefined
  readonly action: PlanDetail['action']
  /** It is the one shown, or the first of a run of plans equal to it. */
  readonly current: boolean
}

export interface BackedView {
  readonly type: string
  readonly guessed: boolean
  readonly shows: DocumentName
  readonly document: TerraformDocument
  /** The parts of the resource that Terraform's arguments come from. */
  readonly spec: readonly AttributeLine[]
  readonly plans: readonly PlanStop[]
}

export interface TerraformView {
  readonly rows: readonly TerraformRow[]
  readonly chosen: string | undefined
  /** A string says why the chosen resource has no Terraform. */
  readonly view: BackedView | string
}

function factsFor({ catalog }: Run, { document }: Present): KindFacts | undefined {
  const { apiVersion, kind } = typeOf(document)
  return factsOf(catalog.loaded(apiVersion, kind))
}

/** With no choice made, the first resource that has Terraform. */
function chosenFor(run: Run, present: readonly Present[], id: string | undefined): Present | undefined {
  const isThere = present.some(({ member }) => member.id === id)
  return (isThere ? undefined : present.find((one) => factsFor(run, one))) ?? chosenAmong(present, id)
}

const SECTIONS = ['forProvider', 'initProvider'] as const
const NAME_PATH = ['metadata', 'annotations', EXTERNAL_NAME]

function specLines(facts: KindFacts, resource: KubeObject): AttributeLine[] {
  const { argument } = facts.externalName
  const name = annotation(resource, EXTERNAL_NAME)
  const shown = compact({
    metadata: argument === undefined || name === undefined ? undefined : { annotations: { [EXTERNAL_NAME]: name } },
    spec: compact(Object.fromEntries(SECTIONS.map((section) => [section, mapAt(resource, 'spec', section)]))),
  })
  return yamlLines(shown).map(({ text, continued, path }) => {
    if (path.length < 3) return { text, attribute: undefined }
    const attribute = path[0] === 'metadata' ? [argument!] : toAttributePath(facts.forProvider, path.slice(2))
    return { text, continued, attribute }
  })
}

export function terraform(
  session: Session,
  where: Where & { readonly picked: Picked; readonly reveal: boolean },
): TerraformView {
  const { run } = session
  const step = stepOf(session, where.step)
  const [present, histories] = [presentAt(run, step), historiesAt(run, step)]
  const rows = present.map((one): TerraformRow => {
    const { id, name, depth } = one.member
    const action = histories.get(one.member)?.plan?.detail.plan.action
    const { schema, generic = false } = factsFor(run, one) ?? {}
    return { id, name, depth, type: schema?.type, guessed: generic, action }
  })
  const chosen = chosenFor(run, present, where.resource)
  const common = { rows, chosen: chosen?.member.id }
  if (chosen === undefined) return { ...common, view: 'No resources at this step.' }
  const [facts, type] = [factsFor(run, chosen), typeOf(chosen.document)]
  if (facts === undefined) {
    const composes = chosen.member.role === 'xr' || chosen.member.role === 'claim'
    const why = `${type.kind} has no Terraform of its own. Choose one of the managed resources that it composes.`
    return { ...common, view: composes ? why : whyNotBacked(type, run.catalog.loaded(type.apiVersion, type.kind)) }
  }
  const history = histories.get(chosen.member)
  const shows = (where.picked.step === where.step ? undefined : MADE_BY[step.kind]) ?? where.picked.name
  const resource = shows === 'config' ? chosen.document : (chosen.stored ?? chosen.document)
  // A resource that is still being composed is shown as it stands, so that each patch can be seen to act.
  const isDraft = shows === 'config' && chosen.place.store === 'desired'
  const subject = { run, facts, resource, moment: run.timeline.after(step), reveal: where.reveal }
  const current = history?.plans.findLast(({ id }) => id <= (history.plan?.id ?? -1))
  const plans = (history?.plans ?? []).map((plan) => {
    return { step: plan.id, round: roundOf(plan), action: plan.detail.plan.action, current: plan === current }
  })
  const document = DOCUMENTS[shows]({ ...subject, history: isDraft ? undefined : history })
  const spec = specLines(facts, chosen.document)
  return {
    ...common,
    view: { type: facts.schema.type, guessed: facts.generic, shows, document, spec, plans },
  }
}

/** The user's text behind a Terraform attribute, if the resource's spec sets it. */
export function source(session: Session, where: Where & { readonly attribute: Path }): SourceRange | undefined {
  const { run } = session
  const step = stepOf(session, where.step)
  const chosen = chosenFor(run, presentAt(run, step), where.resource)
  const facts = chosen && factsFor(run, chosen)
  if (chosen === undefined || facts === undefined) return undefined
  const field = toFieldPath(facts.forProvider, where.attribute)
  const candidates = field ? SECTIONS.map((section) => ['spec', section, ...field]) : []
  const isName = where.attribute[0] === facts.externalName.argument
  const path = isName ? NAME_PATH : candidates.find((candidate) => valueAt(chosen.document, candidate) !== undefined)
  return path && sourceOf(run.timeline, chosen.place, path, run.timeline.after(step))
}
