import type { ReactNode } from 'react'
import { spellPath } from '../../go/path.ts'
import { counted } from '../../trace/wording.ts'
import { useSelection } from '../state/selection.ts'
import { TypedValue } from '../steps/Inspector.tsx'
import { useQuery } from '../worker/remote.ts'
import { moveAmongRows } from './Chain.tsx'
import type { Affected } from './queries.ts'
import { whyQueries } from './remote.ts'

/** All that the line under the editor's cursor affects. */
export default function Affects(): ReactNode {
  const cursor = useSelection((state) => state.cursor)
  return cursor ? (
    <Line {...cursor} />
  ) : (
    <p className="empty">Put the cursor on a line in the editor to see every field that it affects.</p>
  )
}

function select({ resource, store, path }: Affected['fields'][number]): void {
  const pane = store === 'config' ? 'terraform' : 'resources'
  useSelection.setState({ pane, tab: store, resource, field: { store, path } })
}

function Line({ file, offset }: { readonly file: string; readonly offset: number }): ReactNode {
  const step = useSelection((state) => state.step)
  const answer = useQuery(whyQueries, 'affected', { step, file, offset })
  if (answer === undefined) return null
  const { line, count, fields } = answer
  return (
    <div className="scrolls why">
      <h2 aria-live="polite">
        {file}:{line} affects {count === 0 ? 'no field at this step' : counted(count, 'field')}
      </h2>
      <ul className="affected" aria-label="Affected fields" onKeyDown={moveAmongRows}>
        {fields.map((field, index) => (
          <li key={index}>
            <span className="muted clipped" title={field.of}>
              {field.of}
            </span>
            <button data-row className="chain-link" onClick={() => select(field)}>
              <code>{spellPath(field.path)}</code> {field.value && <TypedValue value={field.value} />}
            </button>
          </li>
        ))}
      </ul>
      {count > fields.length && <p className="muted">Only the first {fields.length} are listed.</p>}
    </div>
  )
}
