import { Fragment, lazy, type MouseEvent, type ReactNode } from 'react'
import { openRoom } from '../learn/entry-points.tsx'
import { useRun } from '../state/run.ts'
import { END, useSelection } from '../state/selection.ts'
import { Badge, FidelityBadge, OUTCOME_TONES } from '../ui/Badge.tsx'
import { Code } from '../ui/Code.tsx'
import { Lazy } from '../ui/Lazy.tsx'
import { useQuery } from '../worker/remote.ts'
import { goToStep, stepQueries } from './navigation.ts'
import type { StepView } from './queries.ts'
import type { ShownDiff, ShownValue } from './shown.ts'

const CallTabs = lazy(() => import('../calls/CallTabs.tsx'))

const COMPUTES_ONLY = new Set<StepView['kind']>(['transform', 'action', 'readiness', 'plan', 'managed-event'])

/** What the selected step read, wrote and changed. */
export function Inspector(): ReactNode {
  const step = useSelection((state) => state.step)
  const stale = useRun((state) => state.stale)
  const view = useQuery(stepQueries, 'describe', step)
  return (
    <section className="panel" aria-label="Selected step" data-stale={stale} tabIndex={-1}>
      {view && <Trail view={view} />}
      {view?.inCall ? (
        <Lazy what="The function call" fallback={<Facts view={view} />}>
          <CallTabs step={view.id} kind={view.kind}>
            <Facts view={view} />
          </CallTabs>
        </Lazy>
      ) : (
        view && <Facts view={view} />
      )}
    </section>
  )
}

/** The button goes with the step that it belongs to, so the panel takes over the focus. */
function follow({ currentTarget }: MouseEvent<HTMLElement>, step: number): void {
  currentTarget.closest('section')?.focus()
  void goToStep(step)
}

function Facts({ view }: { readonly view: StepView }): ReactNode {
  const { id, kind, message, outcome, values, diffs, moreDiffs } = view
  return (
    <div className="scrolls inspector" key={id} tabIndex={0}>
      {id === END && (
        <p className="muted">
          Step with ← and →, or choose a round or a verdict in the editor, to see what each step read and wrote.
        </p>
      )}
      {message && (
        <p className="banner" data-tone={OUTCOME_TONES[outcome]}>
          {message}
        </p>
      )}
      <Values values={values} />
      <Children view={view} />
      {diffs.map((diff, index) => (
        <Diff key={index} diff={diff} />
      ))}
      {moreDiffs > 0 && <p className="muted">And {moreDiffs} more: choose a step inside this one.</p>}
      {diffs.length === 0 && id !== END && !COMPUTES_ONLY.has(kind) && <p className="muted">Nothing changed.</p>}
      {(kind === 'patch' || kind === 'transform') && (
        <p>
          <button className="link" onClick={() => openRoom('lab', id)}>
            Open in the transform lab
          </button>
        </p>
      )}
    </div>
  )
}

function Trail({ view: { id, title, trail, outcome, fidelity } }: { readonly view: StepView }): ReactNode {
  return (
    <div className="bar">
      <div className="trail">
        <div className="trail-above">
          {trail.slice(0, -1).map((above) => (
            <button key={above.id} className="link" title={above.title} onClick={(event) => follow(event, above.id)}>
              <span className="clipped">{above.title}</span>
            </button>
          ))}
        </div>
        <h2 aria-live="polite">{id === END ? 'End of the run' : title}</h2>
      </div>
      {id !== END && outcome !== 'not-run' && <FidelityBadge fidelity={fidelity} />}
      {id !== END && <Badge tone={OUTCOME_TONES[outcome]}>{outcome.replace('-', ' ')}</Badge>}
    </div>
  )
}

/** A value with its Go type. */
export function TypedValue({ value: { text, type } }: { readonly value: ShownValue }): ReactNode {
  if (type === undefined) return <em className="muted">{text}</em>
  return (
    <>
      <code className="value">{text}</code> <code className="muted">{type}</code>
    </>
  )
}

function Values({ values }: Pick<StepView, 'values'>): ReactNode {
  if (values.length === 0) return null
  return (
    <dl className="step-values">
      {values.map(({ verb, what, value }, index) => (
        <Fragment key={index}>
          <dt className="muted">{verb}</dt>
          <dd>
            {what}
            {what && value && ': '}
            {value && <TypedValue value={value} />}
          </dd>
        </Fragment>
      ))}
    </dl>
  )
}

function Children({ view }: { readonly view: StepView }): ReactNode {
  if (view.children.length === 0) return null
  return (
    <ul className="step-children" aria-label="Steps inside">
      {view.children.map(({ id, title, outcome }) => (
        <li key={id}>
          <button
            className="button small"
            data-tone={OUTCOME_TONES[outcome]}
            title={outcome}
            onClick={(event) => follow(event, id)}
          >
            <span className="clipped">{title}</span>
          </button>
        </li>
      ))}
    </ul>
  )
}

function Diff({ diff: { place, change, lines } }: { readonly diff: ShownDiff }): ReactNode {
  return (
    <div className="diff">
      <h3>
        {place} <span className="muted">{change}</span>
      </h3>
      <Code lines={lines} />
    </div>
  )
}
