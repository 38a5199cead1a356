import type { Value } from '../../../go/value.ts'
import { applyEdits } from '../../../kube/yaml/apply-edits.ts'
import { setField } from '../../../kube/yaml/edit.ts'
import { indentAt, inFlow, inJson, lineBreakOf } from '../../../kube/yaml/layout.ts'
import { readYaml } from '../../../kube/yaml/read.ts'
import { YamlSource } from '../../../kube/yaml/source-node.ts'
import { writeFlow } from '../../../kube/yaml/write.ts'
import type { TextEdit } from '../../../trace/diagnostic.ts'
import type { SourceNode } from '../../../trace/source.ts'
import { readWorkspace } from '../../../workspace/read.ts'
import { documentsOf, type Document, type File } from '../../../workspace/workspace.ts'

/** The edits that a Composition still needs. It is asked again until it gives none, so they may overlap. */
export type Stage = (composition: Document) => TextEdit[]

export interface Rewritten {
  readonly text: string
  readonly composition: Document
}

const MAX_PASSES = 50

/** Of edits that touch, the first. An alias and its anchor share their text, and so get one edit. */
function apart(edits: readonly TextEdit[]): TextEdit[] {
  const kept: TextEdit[] = []
  for (const edit of edits.toSorted((a, b) => a.range.start - b.range.start)) {
    if (edit.range.start > (kept.at(-1)?.range.end ?? -1)) kept.push(edit)
  }
  return kept
}

/** The file after each stage has edited its `index`th Composition. Undefined when an edit broke the text. */
export function rewrite(file: File, index: number, stages: readonly Stage[]): Rewritten | undefined {
  const read = (current: File): Document | undefined =>
    documentsOf(readWorkspace([current], readYaml), 'composition')[index]
  let current = file
  let composition = read(current)
  for (const stage of stages) {
    for (let pass = 0; composition !== undefined; pass++) {
      const edits = apart(stage(composition))
      if (edits.length === 0) break
      if (pass === MAX_PASSES) return undefined
      current = { ...file, text: applyEdits([current], edits)[0]!.text }
      composition = read(current)
    }
  }
  return composition && { text: current.text, composition }
}

/** Adds a scalar field at the top of a map, where a reader looks for a name or a type. */
export function prependField(map: SourceNode, key: string, value: Value): TextEdit[] {
  const first = map instanceof YamlSource && map.exact && !map.at(key).exact ? map.entries()[0]?.keyRange : undefined
  if (first === undefined) return setField(map, [key], value)
  const source = map as YamlSource
  const { text } = source.written
  const field = writeFlow({ [key]: value }, inJson(source)).slice(1, -1)
  const gap = inFlow(source) ? ', ' : lineBreakOf(text) + indentAt(text, first.start)
  return [{ range: { ...first, end: first.start }, text: field + gap }]
}
