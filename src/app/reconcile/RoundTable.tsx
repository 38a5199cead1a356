import { memo, useEffect, useMemo, useRef, useState, type KeyboardEvent, type ReactNode } from 'react'
import type { Cell, Column } from '../../explain/grid.ts'
import { END, useSelection } from '../state/selection.ts'
import { goToStep } from '../steps/navigation.ts'
import { LOOKS } from './happenings.ts'
import type { Grid, GridRow } from './queries.ts'

/** One column on screen: a round, the events that open a phase, or quiet rounds folded together. */
interface Shown {
  readonly first: Column
  readonly folded: number
}

function fold(columns: readonly Column[], unfolded: boolean): Shown[] {
  const shown: Shown[] = []
  for (const column of columns) {
    const folds = column.quiet && !unfolded
    const last = shown.at(-1)
    if (folds && last?.folded) shown[shown.length - 1] = { ...last, folded: last.folded + 1 }
    else shown.push({ first: column, folded: Number(folds) })
  }
  return shown
}

/** Up and down move between the buttons of a column. Left and right move along a row. */
function moveFocus(event: KeyboardEvent<HTMLTableElement>): void {
  const by = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key]
  const from = (event.target as Element).closest('td')
  if (by === undefined || from === null || event.shiftKey) return
  event.preventDefault()
  const { rows } = event.currentTarget.tBodies[0]!
  let [row, column] = [from.closest('tr')!.sectionRowIndex, from.cellIndex]
  for (;;) {
    const cell = rows[(row += by[0]!)]?.cells[(column += by[1]!)]
    const button = cell?.querySelector('button')
    if (cell === undefined || button) return button?.focus()
  }
}

/** Resources down, rounds across. */
export function RoundTable({ grid: { rows, phases } }: { readonly grid: Grid }): ReactNode {
  const [unfolded, setUnfolded] = useState(false)
  const step = useSelection((state) => state.step)
  const resource = useSelection((state) => state.resource)
  const columns = useMemo(() => phases.flatMap((phase) => fold(phase.columns, unfolded)), [phases, unfolded])
  const current = step === END ? -1 : columns.findLastIndex(({ first }) => first.firstStep <= step)
  const entry = rows.find(({ id }) => columns.some(({ first }) => first.cells.has(id)))
  const box = useRef<HTMLDivElement>(null)
  useEffect(() => {
    const cell = box.current!.querySelector('[data-selected=true] > [aria-current=true]')
    const shown = cell ?? box.current!.querySelector('th[aria-current=true]')
    shown?.scrollIntoView({ block: 'nearest', inline: 'nearest' })
  }, [current, resource])
  return (
    <div className="scrolls rounds-box" ref={box}>
      <table className="rounds" aria-label="Resources by round" onKeyDown={moveFocus}>
        <thead>
          <tr>
            <th scope="col">Resource</th>
            {columns.map(({ first, folded }, index) => (
              <th
                key={first.step}
                scope="col"
                aria-current={index === current}
                data-event={first.round === undefined}
                data-loop={loopPart(columns, index)}
              >
                {folded > 0 ? (
                  <button
                    className="muted"
                    title="Show the rounds in which nothing changed"
                    onClick={() => setUnfolded(true)}
                  >
                    {folded} quiet
                  </button>
                ) : (
                  <button className="clipped" title={first.title} onClick={() => void goToStep(first.step)}>
                    {first.round === undefined ? (index === 0 ? 'Start' : 'Event') : first.title}
                  </button>
                )}
                {loopPart(columns, index)?.includes('start') && <span className="loop-label">↻ repeats</span>}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <Row
              key={row.id}
              row={row}
              columns={columns}
              current={current}
              selected={row.id === resource}
              isEntry={row === entry}
            />
          ))}
        </tbody>
      </table>
    </div>
  )
}

/** Where a column stands under a loop's bracket. */
function loopPart(columns: readonly Shown[], index: number): string | undefined {
  const inLoop = (offset: number): boolean => columns[index + offset]?.first.inLoop === true
  return inLoop(0) ? ['within', !inLoop(-1) && 'start', !inLoop(1) && 'end'].filter(Boolean).join(' ') : undefined
}

interface RowProps {
  readonly row: GridRow
  readonly columns: readonly Shown[]
  readonly current: number
  readonly selected: boolean
  /** Whether Tab enters the table at this row. */
  readonly isEntry: boolean
}

const Row = memo(({ row: { id, name, kind, depth }, columns, current, selected, isEntry }: RowProps): ReactNode => {
  const entry = isEntry ? columns.findIndex(({ first }) => first.cells.has(id)) : -1
  return (
    <tr data-selected={selected}>
      <th scope="row" title={`${kind} ${name}`} style={{ paddingLeft: 12 + 12 * Math.min(depth, 4) }}>
        {name} <span className="muted">{kind}</span>
      </th>
      {columns.map(({ first }, index) => {
        const cell = first.cells.get(id)
        return (
          <td
            key={first.step}
            aria-current={index === current}
            data-event={first.round === undefined}
            data-loop={loopPart(columns, index)}
          >
            {cell && (
              <CellButton
                cell={cell}
                label={`${name}, ${first.title}`}
                pressed={selected && index === current}
                isEntry={index === entry}
              />
            )}
          </td>
        )
      })}
    </tr>
  )
})

interface CellButtonProps {
  readonly cell: Cell
  readonly label: string
  readonly pressed: boolean
  readonly isEntry: boolean
}

function CellButton({ cell: { happening, step, message }, label, pressed, isEntry }: CellButtonProps): ReactNode {
  const { word, tone, meaning } = LOOKS[happening]
  return (
    <button
      className="round-cell"
      data-tone={tone}
      data-happening={happening}
      aria-label={`${label}: ${happening === 'quiet' ? happening : word}`}
      aria-pressed={pressed}
      title={message ?? meaning}
      tabIndex={isEntry ? 0 : -1}
      onClick={() => void goToStep(step)}
    >
      {word}
    </button>
  )
}
