import { functionNamed, identify } from '../compose/functions/identify.ts'
import { isNative } from '../compose/definition.ts'
import { RUNTIME } from '../compose/functions/runtime.ts'
import { recipeFor, type Recipe } from '../compose/supplied/recipe.ts'
import { convert } from '../engine/convert.ts'
import { traceRender } from '../engine/render.ts'
import type { Settings } from '../engine/settings.ts'
import { runSimulation } from '../engine/simulate.ts'
import { rosterOf, type Member } from '../explain/roster.ts'
import type { Run } from '../explain/rule.ts'
import { mapAt } from '../go/path.ts'
import { nameOf, withAnnotation, annotation } from '../kube/object.ts'
import { applyEdits } from '../kube/yaml/apply-edits.ts'
import { enclosing, roundOf, stepsOfKind, type Step } from '../trace/step.ts'
import { listNames } from '../trace/wording.ts'
import { documentsOf, type Workspace } from '../workspace/workspace.ts'

/** What `crossplane composition render` needs to repeat one reconcile of an XR. */
export interface RenderKit extends Pick<Recipe, 'command' | 'files'> {
  /** Undefined for an XR that took part in no round, and is given as pasted. */
  readonly round: number | undefined
  /** The XR's kind. */
  readonly composite: string
  /** What the user must know or do first. */
  readonly notes: readonly string[]
}

/** What is selected. Without a round, the last. Without a resource, the first XR. */
export interface Wanted {
  readonly round?: number | undefined
  readonly resource?: string | undefined
}

/** The first function call of the wanted XR's reconcile, in the wanted round or the nearest before it. */
function callIn(run: Run, { round = Infinity, resource }: Wanted): Step<'function'> | undefined {
  const roster = rosterOf(run)
  const all = stepsOfKind(run.trace, 'function').filter(({ detail }) => detail.index === 0)
  const ownerOf = (call: Step): Member | undefined => roster.at(enclosing(call, 'reconcile')?.subject)
  const selected = roster.members.find(({ id }) => id === resource)
  const claimed = selected?.role === 'claim' ? roster.members.find(({ parent }) => parent === selected) : undefined
  const owners = new Set(all.map(ownerOf))
  const xr = [claimed, selected, selected?.parent, ...owners].find((member) => member && owners.has(member))
  const calls = all.filter((call) => ownerOf(call) === xr)
  return calls.findLast((call) => (roundOf(call) ?? 0) <= round) ?? calls[0]
}

/** A published function runs in Docker, where its annotation would have the user start it by hand. */
function withDockerRuntimes(workspace: Workspace): Workspace {
  const documents = workspace.documents.map((document) => {
    const { role, value } = document
    const isPublished = role === 'functions' && identify(workspace, nameOf(value), undefined) !== undefined
    return isPublished && annotation(value, RUNTIME) === 'Development'
      ? { ...document, value: withAnnotation(value, RUNTIME, undefined) }
      : document
  })
  return { ...workspace, documents }
}

/** Undefined when no XR got as far as its pipeline. */
export async function renderKit(given: Run, wanted: Wanted, settings: Settings): Promise<RenderKit | undefined> {
  const hasNative = documentsOf(given.workspace, 'composition').some((composition) => isNative(composition))
  const edits = hasNative ? (await convert(given.workspace.files, settings)).edits : []
  const files = applyEdits(given.workspace.files, edits)
  const run = edits.length > 0 ? (await runSimulation(files, settings)).run : given
  // The real command has no API server, so it also renders an XR that the simulated one refused.
  const call = callIn(run, wanted) ?? callIn((await traceRender(files, settings)).run, wanted)
  if (call === undefined) return undefined
  const workspace = withDockerRuntimes(run.workspace)
  const { command, files: inputs, unknownPackages, target } = recipeFor(call, workspace, 'pipeline')
  const calls = call.parent?.children.filter((step) => step.kind === 'function') ?? []
  const local = calls
    .map(({ detail }) => detail.name)
    .filter((name) => annotation(functionNamed(workspace, name)?.value, RUNTIME) === 'Development')
  const notes = [
    edits.length > 0 &&
      'Crossplane 2 cannot render spec.resources, so that was converted to a pipeline, and the round is the pipeline’s.',
    unknownPackages.length > 0 && `First write the package of ${listNames(unknownPackages)} into functions.yaml.`,
    local.length > 0 && `First start ${listNames([...new Set(local)])}, whose runtime is Development.`,
    calls.some(({ detail }) => mapAt(detail.request.input, 'fileSystem')) &&
      'Templates with source: FileSystem must be in the function’s image. They are in the workspace folder.',
  ].filter((note) => note !== false)
  return { command, files: inputs, round: target.fromRound, composite: target.composite ?? 'XR', notes }
}
