import { useCallback, useEffect, useRef, useState, type ReactNode } from 'react'
import type { Example } from '../../lessons/example.ts'
import { useFiles } from '../state/files.ts'
import { reportFault, useRun } from '../state/run.ts'
import { Markdown } from '../ui/Markdown.tsx'
import { goToBeat, showFocus } from './beats.ts'
import { openRoom } from './entry-points.tsx'
import { GuideFrame } from './GuideFrame.tsx'
import { isExampleInAddress } from './open.ts'

/** An example's story, a beat at a time. `number` counts from 1. */
export function StoryGuide({ example, number }: { readonly example: Example; readonly number: number }): ReactNode {
  const { title, acts, beats } = example
  const { act, text, show } = beats[number - 1]!
  const { files, opened } = useFiles()
  const isCurrent = useRun((state) => state.files === files)
  const shown = useRef({ opened: 0, number: 0 })
  const [isLost, setLost] = useState(false)
  const point = useCallback(() => void showFocus(show).then((found) => setLost(!found), reportFault), [show])
  useEffect(() => {
    if (!isCurrent) return
    // A stored workspace or a shared link brings a selection of its own, which stands until the reader moves on.
    if (opened === shown.current.opened ? number !== shown.current.number : isExampleInAddress()) point()
    shown.current = { opened, number }
  }, [isCurrent, opened, number, point])

  const go = (to: number): void => goToBeat(example, act, to)
  const isLast = number === beats.length
  const controls = acts.length > 1 && (
    <div className="guide-acts" role="group" aria-label="Version">
      {acts.map((each) => (
        <button
          key={each.name}
          className="button small"
          aria-pressed={each === act}
          onClick={() => go(beats.findIndex((beat) => beat.act === each) + 1)}
        >
          {each.name}
        </button>
      ))}
    </div>
  )
  return (
    <GuideFrame kind="example" title={title} controls={controls}>
      <div className="story">
        <div aria-live="polite">
          <Markdown text={text} />
          {isLost && <p className="muted">After your edits, the run no longer has what this part describes.</p>}
        </div>
        <div className="guide-buttons">
          <span className="muted">
            {number} of {beats.length}
          </span>
          <button className="button quiet" title="Select what this part describes" onClick={point}>
            Show me
          </button>
          <button className="button" disabled={number === 1} onClick={() => go(number - 1)}>
            Back
          </button>
          <button className="button primary" onClick={() => (isLast ? openRoom('gallery') : go(number + 1))}>
            {isLast ? 'More examples' : 'Next'}
          </button>
        </div>
      </div>
    </GuideFrame>
  )
}
