import type { CSSProperties, KeyboardEvent, ReactNode } from 'react'
import type { LinkKind } from '../../explain/why/link.ts'
import type { Line, Row } from '../../explain/why/outline.ts'
import { spellPath } from '../../go/path.ts'
import { showSource } from '../state/selection.ts'
import { TypedValue } from '../steps/Inspector.tsx'
import { FidelityBadge, type Tone } from '../ui/Badge.tsx'
import { indexAfterKey } from '../ui/Tabs.tsx'
import './why.css'

const TONES: Readonly<Partial<Record<LinkKind, Tone>>> = {
  text: 'good',
  default: 'good',
  ready: 'good',
  invented: 'note',
  absent: 'wait',
  blocked: 'wait',
}

const DEEPEST_INDENT = 8

/** Moves the focus up and down the first buttons of a list's rows. */
export function moveAmongRows(event: KeyboardEvent<HTMLElement>): void {
  const buttons = [...event.currentTarget.querySelectorAll<HTMLElement>('[data-row]')]
  const index = buttons.findIndex((button) => button.parentElement!.contains(event.target as Node))
  const next = indexAfterKey(event.key, index, buttons.length, 'column')
  if (next === undefined) return
  event.preventDefault()
  buttons[next]?.focus()
}

function LineButton({ at: { range, line }, label }: { readonly at: Line; readonly label: string }): ReactNode {
  return (
    <button className="link" title="Go to this line" onClick={() => showSource(range, true)}>
      {label}:{line}
    </button>
  )
}

interface ChainProps {
  readonly label: string
  readonly rows: readonly Row[]
  readonly onFollow: (row: Row) => void
}

/** An explanation, from what was asked down to its causes. */
export function Chain({ label, rows, onFollow }: ChainProps): ReactNode {
  return (
    <ol className="chain" aria-label={label} onKeyDown={moveAmongRows}>
      {rows.map((row, index) => {
        const { depth, branch, kind, title, field, value, detail, step, round, fidelity, source, via } = row
        // A value that goes along unchanged is shown where it is asked about, where it is made and where it begins.
        const above = branch ? undefined : rows[index - 1]?.value
        const isCarried =
          (kind === 'copy' || kind === 'patch') && above?.text === value?.text && above?.type === value?.type
        const style = { '--depth': Math.min(depth, DEEPEST_INDENT) } as CSSProperties
        return (
          <li key={index} style={style} data-branch={branch} data-tone={TONES[kind] ?? 'plain'}>
            <button
              data-row
              className="chain-link"
              title={step === undefined ? undefined : 'Go to this step'}
              onClick={() => onFollow(row)}
            >
              <b>{title}</b> {detail && <code className="chain-detail">{detail} </code>}
              {field && (
                <span>
                  <code>{spellPath(field.path)}</code> <span className="muted">of {field.of}</span>{' '}
                </span>
              )}
              {value && !isCarried && <TypedValue value={value} />}
            </button>
            <span className="chain-where">
              {kind === 'invented' && fidelity && fidelity !== 'exact' && <FidelityBadge fidelity={fidelity} />}
              {via && <LineButton at={via} label="used at" />}
              {source && <LineButton at={source} label={source.range.file} />}
              {round !== undefined && <span className="muted">round {round}</span>}
            </span>
          </li>
        )
      })}
    </ol>
  )
}
