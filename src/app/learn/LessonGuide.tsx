import { useEffect, useState, type ReactNode } from 'react'
import { placeOf } from '../../lessons/change.ts'
import type { CaseResult, GoalResult } from '../../lessons/goal.ts'
import type { Lesson } from '../../lessons/lesson.ts'
import { COURSE } from '../../lessons/library.ts'
import { useFiles } from '../state/files.ts'
import { reportFault, useRun } from '../state/run.ts'
import { showSource } from '../state/selection.ts'
import { Badge } from '../ui/Badge.tsx'
import { Markdown } from '../ui/Markdown.tsx'
import { openRoom } from './entry-points.tsx'
import { GuideFrame } from './GuideFrame.tsx'
import { openAfresh, resumeLesson } from './open.ts'
import { markFinished } from './progress.ts'
import { learnQueries } from './remote.ts'
import { Solution } from './Solution.tsx'
import { useFocus } from './use-focus.ts'

/** The goal takes several runs, so it waits for a pause in typing. */
const CHECK_DELAY_MS = 250

function useGoal(lesson: Lesson): GoalResult | undefined {
  const files = useRun((state) => state.files)
  const [result, setResult] = useState<GoalResult>()
  useEffect(() => {
    if (files.length === 0) return undefined
    let wanted = true
    const timer = setTimeout(() => {
      learnQueries.call('goal', { lesson, files }).then((next) => {
        if (next?.met) markFinished(lesson.id)
        if (wanted && next !== undefined) setResult(next)
      }, reportFault)
    }, CHECK_DELAY_MS)
    return (): void => {
      wanted = false
      clearTimeout(timer)
    }
  }, [lesson, files])
  return result
}

export function LessonGuide({ lesson }: { readonly lesson: Lesson }): ReactNode {
  const { id, title, text, task, hint, solution } = lesson
  const result = useGoal(lesson)
  useFocus(lesson.show)
  const index = COURSE.items.indexOf(lesson)
  const next = COURSE.items[index + 1]
  const place = placeOf(
    useFiles((state) => state.files),
    solution.changes[0]!.find,
  )

  function goOn(): void {
    if (next === undefined) openRoom('course')
    else if (!resumeLesson(next.id)) openAfresh({ kind: 'lesson', id: next.id })
  }

  const status = (
    <span role="status">
      {result && <Badge tone={result.met ? 'good' : 'wait'}>{result.met ? 'goal met' : 'not yet'}</Badge>}
    </span>
  )
  return (
    <GuideFrame kind="lesson" title={`${index + 1}. ${title}`} controls={status}>
      <div className="scrolls lesson">
        <Markdown text={text} />
        <h3>
          Task
          {place && (
            <button className="link" onClick={() => showSource({ ...place, start: place.end }, true)}>
              Go to the line
            </button>
          )}
        </h3>
        <Markdown text={task} />
        <h3>Goal</h3>
        {result?.cases.map((each, at) => (
          <Case key={at} result={each} />
        ))}
        <details>
          <summary>Hint</summary>
          <Markdown text={hint} />
        </details>
        <details>
          <summary>Solution</summary>
          <Solution lesson={lesson} />
        </details>
      </div>
      <div className="guide-buttons">
        <button className="button quiet" onClick={() => openRoom('course')}>
          All lessons
        </button>
        <button className="button quiet" onClick={() => openAfresh({ kind: 'lesson', id })}>
          Start over
        </button>
        <span className="spacer" />
        <button className={result?.met ? 'button primary' : 'button'} onClick={goOn}>
          {next === undefined ? 'Finish' : 'Next lesson'}
        </button>
      </div>
    </GuideFrame>
  )
}

function Case({ result: { name, checks } }: { readonly result: CaseResult }): ReactNode {
  return (
    <div className="goal-case">
      <h4>{name}</h4>
      <ul>
        {checks.map(({ wanted, shortfall }, index) => (
          <li key={index} data-tone={shortfall === undefined ? 'good' : 'wait'}>
            <span role="img" aria-label={shortfall === undefined ? 'Met:' : 'Not met:'}>
              {shortfall === undefined ? '✓' : '○'}
            </span>
            <span>
              {wanted}. <span className="goal-shortfall">{shortfall}</span>
            </span>
          </li>
        ))}
      </ul>
    </div>
  )
}
