import { useState, type ReactNode } from 'react'
import { startsWith, type Path } from '../../go/path.ts'
import { reportFault } from '../state/run.ts'
import { selectField, showSource, useSelection } from '../state/selection.ts'
import { SelectableCode } from '../ui/Code.tsx'
import { remote } from '../worker/remote.ts'
import type { AttributeLine } from './documents.ts'
import type * as queries from './queries.ts'

export const terraformQueries = remote<typeof queries>('terraform')

type Side = 'terraform' | 'spec'

interface Pointer {
  readonly side: Side
  readonly index: number
}

interface LinkedDocumentsProps {
  readonly resource: string
  readonly label: string
  readonly view: queries.BackedView
}

/** Marks the lines of an attribute: all that lie within it, or else the nearest that holds it. */
function linked(lines: readonly AttributeLine[], attribute: Path | undefined): readonly AttributeLine[] {
  for (let length = attribute?.length ?? 0; length > 0; length--) {
    const prefix = attribute!.slice(0, length)
    const isLinked = ({ attribute: own }: AttributeLine): boolean =>
      own !== undefined && startsWith(own, prefix) && (length === attribute!.length || own.length === length)
    if (lines.some(isLinked)) return lines.map((line) => ({ ...line, mark: isLinked(line) ? 'linked' : undefined }))
  }
  return lines
}

/** A Terraform document beside the spec that it came from. Pointing at a line in one marks its counterpart in the other. */
export function LinkedDocuments({ resource, label, view }: LinkedDocumentsProps): ReactNode {
  const lines = { terraform: view.document.lines, spec: view.spec }
  const store = view.shows === 'state' ? 'state' : 'config'
  const step = useSelection((state) => state.step)
  const field = useSelection((state) => state.field)
  const [hovered, setHovered] = useState<Pointer>()
  // Lines move from step to step, so at another step the selection is found again by its attribute.
  const [cursor, setCursor] = useState<Pointer & { readonly step: number }>()
  const isSelected = ({ attribute }: AttributeLine): boolean =>
    field?.store === store && attribute?.length === field.path.length && startsWith(attribute, field.path)
  const selection: Pointer =
    cursor?.step === step ? cursor : { side: 'terraform', index: lines.terraform.findIndex(isSelected) }
  const pointer = hovered ?? selection
  const attribute = lines[pointer.side][pointer.index]?.attribute

  function select(side: Side, index: number | undefined): void {
    const path = index === undefined ? undefined : lines[side][index]?.attribute
    setCursor(index === undefined ? undefined : { side, index, step })
    useSelection.setState({ resource })
    selectField(path && { store, path })
    if (path === undefined) showSource(undefined)
    else terraformQueries.ask('source', { step, resource, attribute: path }).then(showSource, reportFault)
  }

  const code = (side: Side, name: string): ReactNode => (
    <SelectableCode
      label={name}
      lines={pointer.side === side ? lines[side] : linked(lines[side], attribute)}
      selected={selection.side === side ? selection.index : -1}
      onSelect={(index) => select(side, index)}
      onHover={(index) => setHovered(index === undefined ? undefined : { side, index })}
    />
  )
  return (
    <div className="terraform-documents">
      <div className="panel" data-document={view.shows}>
        {code('terraform', label)}
      </div>
      <div className="panel terraform-spec">
        <p className="terraform-caption muted">From the managed resource</p>
        {code('spec', 'Managed resource')}
      </div>
    </div>
  )
}
