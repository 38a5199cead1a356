import type { Change } from '../../go/diff.ts'
import { spellPath } from '../../go/path.ts'
import { goType, type Value } from '../../go/value.ts'
import { writeFlow, writeYamlLines, type YamlLine } from '../../kube/yaml/write.ts'
import type { CodeLine } from '../ui/Code.tsx'

// Values and places of the trace, as text for the page. This runs in the worker.

export interface ShownValue {
  readonly text: string
  /** Its Go type. Undefined when there is no value. */
  readonly type: string | undefined
}

export interface ShownDiff {
  readonly place: string
  readonly change: 'created' | 'changed' | 'deleted'
  readonly lines: readonly CodeLine[]
}

export interface FieldLine extends CodeLine, YamlLine {}

const LONGEST_VALUE = 400

export function shownValue(value: Value | undefined): ShownValue {
  if (value === undefined) return { text: 'not set', type: undefined }
  const text = writeFlow(value, typeof value === 'string')
  return { text: text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text, type: goType(value) }
}

/** A value as YAML, each line with the field that it shows. */
export function yamlLines(value: Value): FieldLine[] {
  const lines = writeYamlLines(value)
  return lines.map((line, index) => {
    const above = lines[index - 1]
    return { ...line, continued: above !== undefined && spellPath(above.path) === spellPath(line.path) }
  })
}

/** Each field that differs under its full path, the old value above the new. */
export function diffLines(changes: readonly Change[]): CodeLine[] {
  return changes.flatMap((change) =>
    (['removed', 'added'] as const).flatMap((mark) => {
      const value = mark === 'removed' ? change.before : change.after
      if (value === undefined) return []
      if (change.path.length === 0) return yamlLines(value).map(({ text, continued }) => ({ text, continued, mark }))
      // Written under a short key, so that the path is never quoted or folded.
      return yamlLines({ k: value }).map(({ text, continued }, index) => ({
        text: index === 0 ? spellPath(change.path) + text.slice(1) : text,
        continued,
        mark,
      }))
    }),
  )
}
