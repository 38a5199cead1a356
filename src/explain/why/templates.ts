import { cached } from '../../go/cached.ts'
import { groupBy } from '../../go/group-by.ts'
import { spellPath, valueAt, type Path } from '../../go/path.ts'
import { goType } from '../../go/value.ts'
import type { Evaluation, OutputRange, OutputSpan, RenderedDocument } from '../../trace/kinds/templates.ts'
import { contains, type SourceRange } from '../../trace/source.ts'
import { childrenOfKind, type Step } from '../../trace/step.ts'
import type { Link } from './link.ts'
import { deepest, type Account, type Tracer, type Written } from './tracer.ts'

type Template = Step<'template'>
type Action = Step<'action'>

interface Sites {
  /** The recorded runs of each `if`, `with` and `range`. */
  readonly branches: readonly (readonly Action[])[]
  /** The actions that set each variable. */
  readonly assignments: ReadonlyMap<string, readonly Action[]>
  /** What each condition came from, once it has been asked. */
  readonly inputs: Map<Action, readonly Link[]>
}

const DECLARATION = /^\W*?(?:(?:else\s+)?(?:if|with|range)\s+)?(\$\w*)(?:\s*,\s*(\$\w*))?\s*:?=/

const known = new WeakMap<Template, Sites>()

function sitesOf(template: Template): Sites {
  return cached(known, template, () => {
    const actions = childrenOfKind(template, 'action')
    const branches = actions.filter(({ detail }) => detail.taken ?? detail.skipped)
    const assignments = new Map<string, Action[]>()
    for (const action of actions) {
      for (const name of DECLARATION.exec(action.detail.code)?.slice(1) ?? []) {
        if (name) cached(assignments, name, () => []).push(action)
      }
    }
    return { branches: [...groupBy(branches, ({ detail }) => detail.source).values()], assignments, inputs: new Map() }
  })
}

/** Only the first runs of an action are steps, so the last of those stands for all the later ones. */
function standsForMany(action: Action, recorded: readonly Action[]): boolean {
  return action.detail.run < action.detail.runs && recorded.at(-1) === action
}

/** The fields of the request that an action's value came from. A field stands for its parents. */
function fieldLinks({ fields }: Evaluation, template: Template, tracer: Tracer): Link[] {
  return deepest(fields, (field) => field).map((field): Link => {
    // An entry of the request's resources stands for the object in it.
    const read =
      template.detail.readOf(field) ??
      (valueAt(template.detail.data, [...field, 'resource'])
        ? template.detail.readOf([...field, 'resource'])
        : undefined)
    if (read !== undefined) return tracer.read(read, template.start)
    const [value, detail] = [valueAt(template.detail.data, field), `.${spellPath(field)}`]
    if (value === undefined) return { kind: 'absent', title: 'Not in the request', detail, step: template, causes: [] }
    const isInput = field[0] === 'input'
    const call = template.parent?.kind === 'function' ? template.parent : undefined
    const source = isInput ? call?.detail.node.at(...field).range : undefined
    const title = isInput ? 'Written in the step’s input' : 'Sent by Crossplane in the request'
    // Credentials and connection details are secret.
    return { kind: isInput ? 'text' : 'controller', title, detail, step: call, source, causes: [] }
  })
}

function actionLink(action: Action, kind: Link['kind'], title: string, causes: readonly Link[]): Link {
  return { kind, title, detail: action.detail.code, step: action, source: action.source, causes }
}

/** The actions that set the variables in some code, and those that they use in turn, latest first. */
function assignmentsBehind(code: string, before: number, template: Template): Action[] {
  const found = new Set<Action>()
  const pending = [{ code, before }]
  for (const use of pending) {
    for (const [name] of use.code.replace(DECLARATION, '').matchAll(/\$\w+/g)) {
      const action = sitesOf(template)
        .assignments.get(name)
        ?.findLast(({ id }) => id < use.before)
      if (action === undefined || found.has(action)) continue
      found.add(action)
      pending.push({ code: action.detail.code, before: action.id })
    }
  }
  return [...found].sort((a, b) => b.id - a.id)
}

/** The variables that an action used, one after another, and then the fields that it all came from. */
function inputsOf(evaluation: Evaluation, before: number, template: Template, tracer: Tracer): readonly Link[] {
  return assignmentsBehind(evaluation.code, before, template).reduceRight(
    (causes: readonly Link[], action) => {
      // A condition around the use as well is told there.
      const conditions = conditionsOf(action.detail.source, action.id - 1, template, tracer, evaluation.source)
      return [actionLink(action, 'action', 'Variable', [...causes, ...conditions])]
    },
    fieldLinks(evaluation, template, tracer),
  )
}

export function branchLink(action: Action, title: string, template: Template, tracer: Tracer): Link {
  const inputs = cached(sitesOf(template).inputs, action, () => inputsOf(action.detail, action.id, template, tracer))
  return actionLink(action, 'condition', title, inputs)
}

/** The `if`, `with` and `range` actions that let some text run after a step, innermost first, but for those around `other` too. */
function conditionsOf(
  source: SourceRange,
  after: number,
  template: Template,
  tracer: Tracer,
  other?: SourceRange,
): Link[] {
  const links = sitesOf(template).branches.flatMap((runs) => {
    const action = runs.findLast(({ id }) => id <= after)
    if (action === undefined) return []
    const { kind, taken, skipped } = action.detail
    const isVague = standsForMany(action, runs)
    if (![taken, isVague ? skipped : undefined].some((arm) => arm && contains(arm, source))) return []
    if (other && taken && contains(taken, other)) return []
    const title = kind === 'range' ? 'Within the loop' : 'Chosen by the condition'
    return isVague ? actionLink(action, 'condition', title, []) : branchLink(action, title, template, tracer)
  })
  return links.reverse()
}

function printedLink(span: OutputSpan, action: Evaluation, template: Template, tracer: Tracer): Link {
  const last = tracer.run.trace.steps[span.step]
  const isOwn = last?.kind === 'action' && last.detail.notes === action.notes
  const varies = action.notes.find(({ kind }) => kind === 'random' || kind === 'clock' || kind === 'placeholder')
  const made: Link[] = varies
    ? [{ kind: 'invented', title: `Made up by Patchbay for ${varies.text}`, source: varies.source, causes: [] }]
    : []
  return {
    kind: 'action',
    title: 'Template action',
    detail: action.code,
    value: template.detail.output.slice(span.start, span.end),
    type: action.goType === 'string' ? 'string' : `printed from ${action.goType}`,
    step: isOwn ? last : template,
    source: action.source,
    causes: [...inputsOf(action, isOwn ? span.step : span.step + 1, template, tracer), ...made],
  }
}

function rangeIn({ node, start }: RenderedDocument, path: Path): OutputRange {
  const { range } = node.at(...path)
  return { start: start + range.start, end: start + range.end }
}

export function fromTemplate({ write, path }: Written, tracer: Tracer): Account | undefined {
  const template = write.step.parent
  if (template?.kind !== 'template' || write.origin?.(path) === undefined) return undefined
  const { documents, spansIn, sourceOf } = template.detail
  const document = documents.find(({ place }) => place === write.place)
  if (document === undefined) return undefined
  const written = write.place.store === 'context' ? ['data', ...path] : path
  const range = rangeIn(document, written)
  const spans = spansIn(range)
  const printed = spans.flatMap((span) => (span.action ? printedLink(span, span.action, template, tracer) : []))
  const conditions = [
    ...new Map(
      spans.flatMap((span) => conditionsOf(span.source, span.step, template, tracer)).map((link) => [link.step, link]),
    ).values(),
  ]
  const source = sourceOf(range)
  if (printed.length === 0) return { kind: 'text', title: 'Written in the template', source, causes: conditions }
  const [only] = printed
  if (only && spans.length === 1) {
    const parsed = valueAt(document.value, written) ?? null
    const { goType: type } = spans[0]!.action!
    if (goType(parsed) !== type)
      return { kind: 'transform', title: 'Read as YAML', value: parsed, source, causes: [only, ...conditions] }
    return { ...only, type, value: parsed, causes: [...only.causes, ...conditions] }
  }
  return { kind: 'combine', title: 'Put together by the template', source, causes: [...printed, ...conditions] }
}
