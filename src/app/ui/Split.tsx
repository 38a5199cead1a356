import { useState, type CSSProperties, type KeyboardEvent, type PointerEvent, type ReactNode } from 'react'
import './split.css'

interface SplitProps {
  readonly direction: 'row' | 'column'
  readonly label: string
  /** The first part's share in percent, until the user moves the divider. */
  readonly preferred: number
  readonly children: readonly [ReactNode, ReactNode]
}

const [LEAST, KEY_STEP] = [15, 5]

/** Two parts with a divider that the pointer or the arrow keys move. */
export function Split({ direction, label, preferred, children: [first, second] }: SplitProps): ReactNode {
  const [chosen, setChosen] = useState<number>()
  const share = chosen ?? preferred
  const most = direction === 'row' ? 100 - LEAST : 100
  const resize = (wanted: number): void => setChosen(Math.min(Math.max(wanted, LEAST), most))

  function drag({ currentTarget, pointerId, clientX, clientY }: PointerEvent<HTMLElement>): void {
    if (!currentTarget.hasPointerCapture(pointerId)) return
    const box = currentTarget.parentElement!.getBoundingClientRect()
    resize(100 * (direction === 'row' ? (clientX - box.left) / box.width : (clientY - box.top) / box.height))
  }

  function nudge(event: KeyboardEvent): void {
    const index = (direction === 'row' ? ['ArrowLeft', 'ArrowRight'] : ['ArrowUp', 'ArrowDown']).indexOf(event.key)
    if (index < 0) return
    event.preventDefault()
    resize(share + (index === 0 ? -KEY_STEP : KEY_STEP))
  }

  return (
    <div className="split" data-direction={direction} style={{ '--share': `${share}%` } as CSSProperties}>
      <div className="split-first">{first}</div>
      <div
        className="split-divider"
        role="separator"
        tabIndex={0}
        aria-label={label}
        aria-orientation={direction === 'row' ? 'vertical' : 'horizontal'}
        aria-valuenow={Math.round(share)}
        aria-valuemin={LEAST}
        aria-valuemax={most}
        onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
        onPointerMove={drag}
        onKeyDown={nudge}
      />
      <div className="split-second">{second}</div>
    </div>
  )
}
