import { catalogFor } from '../engine/run.ts'
import type { Settings } from '../engine/settings.ts'
import type { Diagnostic } from '../trace/diagnostic.ts'
import { loadWorkspace } from '../workspace/read.ts'
import type { File } from '../workspace/workspace.ts'
import type { Completion, Hover, Signature } from './answers.ts'
import { completeField, hoverField } from './fields/index.ts'
import type { Question } from './question.ts'
import type { Samples } from './samples.ts'
import { Sites } from './site.ts'
import { actionsOf, withoutActions } from './templates/actions.ts'
import { templateAt } from './templates/find.ts'
import { completeAction, hoverAction, signatureInAction, type TemplateQuestion } from './templates/index.ts'
import { locate } from './text/locate.ts'
import { findMistakes } from './validate.ts'

/** A cursor in a workspace, whose text may be broken. */
export interface Position {
  readonly files: readonly File[]
  readonly file: string
  readonly offset: number
}

async function sitesOf(files: readonly File[], settings: Settings): Promise<Sites> {
  const workspace = await loadWorkspace(files, settings.parseCache)
  return new Sites(workspace, await catalogFor(workspace, settings))
}

/** A position is in YAML, in a template's action, or in the YAML that a template prints. */
async function ask(
  { files, file: name, offset }: Position,
  settings: Settings,
  samples: Samples,
): Promise<{ field?: Question | undefined; action?: TemplateQuestion }> {
  const file = files.find((each) => each.name === name)
  if (file === undefined) return {}
  const sites = await sitesOf(files, settings)
  const cursor = locate(file.text.slice(0, offset), file.text.slice(offset))
  const template = templateAt(sites, samples, file, offset, cursor)
  if (template === undefined) return { field: cursor && { cursor, sites, samples, inTemplate: false } }
  const { before, after, delimiters } = template
  if (actionsOf(before, delimiters).at(-1)?.isClosed === false) return { action: template }
  const printed = withoutActions(before + after, actionsOf(before + after, delimiters))
  const inner = locate(printed.slice(0, before.length), printed.slice(before.length))
  // To replace a word that holds an action would delete the action.
  const isLiteral = inner && before.endsWith(inner.before) && after.startsWith(inner.after)
  return isLiteral ? { field: { cursor: inner, sites, samples, inTemplate: true } } : {}
}

export async function complete(at: Position, settings: Settings, samples: Samples): Promise<Completion | undefined> {
  const { field, action } = await ask(at, settings, samples)
  return action ? completeAction(action) : field && completeField(field)
}

export async function hover(at: Position, settings: Settings, samples: Samples): Promise<Hover | undefined> {
  const { field, action } = await ask(at, settings, samples)
  return action ? hoverAction(action) : field && hoverField(field)
}

export async function signature(at: Position, settings: Settings, samples: Samples): Promise<Signature | undefined> {
  const { action } = await ask(at, settings, samples)
  return action && signatureInAction(action)
}

/** The mistakes that the `findings` of a run on the same files leave unmarked. */
export async function validate(
  files: readonly File[],
  settings: Settings,
  findings: readonly Diagnostic[],
): Promise<Diagnostic[]> {
  return findMistakes(await sitesOf(files, settings), findings)
}
