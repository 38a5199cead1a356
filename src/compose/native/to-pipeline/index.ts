import type { TextEdit } from '../../../trace/diagnostic.ts'
import { documentsOf, type Document, type Workspace } from '../../../workspace/workspace.ts'
import { isNative } from '../../definition.ts'
import { keepText, removeIgnored, removeUnknown, renamePolicies, writeDefaults } from './input.ts'
import { rewrite } from './rewrite.ts'
import { clearMode, gather, moveEnvironment, wrapInPipeline } from './wrap.ts'

const STAGES = [
  removeUnknown,
  clearMode,
  gather,
  wrapInPipeline,
  moveEnvironment,
  removeIgnored,
  writeDefaults,
  renamePolicies,
  keepText,
]

/** One edit that turns a text into another, without the start and the end that they share. */
function editBetween(file: string, before: string, after: string): TextEdit {
  const shorter = Math.min(before.length, after.length)
  let [start, tail] = [0, 0]
  while (start < shorter && before[start] === after[start]) start++
  while (tail < shorter - start && before.at(-1 - tail) === after.at(-1 - tail)) tail++
  return { range: { file, start, end: before.length - tail }, text: after.slice(start, after.length - tail) }
}

/**
 * The edit that turns a native Composition into a pipeline of function-patch-and-transform. Comments, anchors and
 * layout stay. Undefined when it is written in a way that cannot be edited, such as a `spec` that is an alias.
 */
export function toPipeline(composition: Document, workspace: Workspace): TextEdit | undefined {
  const name = composition.source.range.file
  const file = workspace.files.find((each) => each.name === name)!
  const siblings = documentsOf(workspace, 'composition').filter(({ source }) => source.range.file === name)
  const result = rewrite(file, siblings.indexOf(composition), STAGES)
  return result && !isNative(result.composition) ? editBetween(name, file.text, result.text) : undefined
}
