import type { ReactNode } from 'react'
import type { Example } from '../../lessons/example.ts'
import { Markdown } from '../ui/Markdown.tsx'
import { goToBeat } from './beats.ts'
import { openRoom } from './entry-points.tsx'
import { GuideFrame } from './GuideFrame.tsx'
import { useFocus } from './use-focus.ts'

/** An example's story, a beat at a time. `number` counts from 1. */
export function StoryGuide({ example, number }: { readonly example: Example; readonly number: number }): ReactNode {
  const { title, acts, beats } = example
  const { act, text, show } = beats[number - 1]!
  const { point, isLost } = useFocus(show)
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
