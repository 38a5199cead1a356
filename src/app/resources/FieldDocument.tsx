import type { ReactNode } from 'react'
import { spellPath, type Path } from '../../go/path.ts'
import type { SourceRange } from '../../trace/source.ts'
import { reportFault } from '../state/run.ts'
import { showSource, useSelection } from '../state/selection.ts'
import type { FieldLine } from '../steps/shown.ts'
import { copyText } from '../ui/clipboard.ts'
import { SelectableCode } from '../ui/Code.tsx'
import { IconButton } from '../ui/Icon.tsx'

interface FieldDocumentProps {
  readonly label: string
  readonly resource: string
  readonly store: string
  readonly lines: readonly FieldLine[]
  /** What is copied, where some lines are folded away. */
  readonly whole?: readonly FieldLine[]
  readonly findSource: (path: Path) => Promise<SourceRange | undefined>
  /** Tools for the corner. */
  readonly children?: ReactNode
}

/** A document as YAML. Choosing a line selects its field for all panes, and marks the text behind it. */
export function FieldDocument({
  label,
  resource,
  store,
  lines,
  whole = lines,
  findSource,
  children,
}: FieldDocumentProps): ReactNode {
  const field = useSelection((state) => state.field)
  const selected =
    field?.store === store ? lines.findIndex(({ path }) => spellPath(path) === spellPath(field.path)) : -1

  function select(index: number | undefined): void {
    // The later lines of a long string are one field, which the arrow keys pass over.
    const line =
      index === undefined
        ? undefined
        : lines.find((next, at) => at >= index && (index !== selected + 1 || !next.continued))
    const path = line?.path
    useSelection.setState({ resource, tab: store, field: path && { store, path } })
    if (path === undefined) showSource(undefined)
    else findSource(path).then(showSource, reportFault)
  }

  return (
    <>
      <div className="field-document-tools">
        {children}
        <IconButton
          icon="copy"
          label="Copy YAML"
          onClick={() => void copyText(whole.map(({ text }) => `${text}\n`).join(''), 'YAML')}
        />
      </div>
      <SelectableCode label={label} lines={lines} selected={selected} onSelect={select} />
    </>
  )
}
