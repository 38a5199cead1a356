import { useState, type ReactNode } from 'react'
import type { Guide } from '../../share/snapshot.ts'
import { useSelection } from '../state/selection.ts'
import { Icon, IconButton } from '../ui/Icon.tsx'

interface GuideFrameProps {
  readonly kind: Guide['kind']
  readonly title: string
  /** Stays in view when the rest is folded away. */
  readonly controls: ReactNode
  readonly children: ReactNode
}

export function GuideFrame({ kind, title, controls, children }: GuideFrameProps): ReactNode {
  const [open, setOpen] = useState(true)
  return (
    <section className="guide" aria-label="Guide" data-kind={kind} data-open={open}>
      <div className="bar wraps">
        <h2>
          <button aria-expanded={open} onClick={() => setOpen(!open)}>
            <Icon name={open ? 'down' : 'forward'} />
            {title}
          </button>
        </h2>
        {controls}
        <IconButton icon="close" label="Close the guide" onClick={() => useSelection.setState({ guide: undefined })} />
      </div>
      {open && children}
    </section>
  )
}
