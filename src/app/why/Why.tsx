import { useState, type FormEvent, type ReactNode } from 'react'
import type { Row } from '../../explain/why/outline.ts'
import { goMessage } from '../../go/error.ts'
import { spellPath } from '../../go/path.ts'
import { parseFieldPath } from '../../kube/fieldpath.ts'
import { END, showSource, useSelection } from '../state/selection.ts'
import { goToStep } from '../steps/navigation.ts'
import { useQuery } from '../worker/remote.ts'
import { Chain } from './Chain.tsx'
import type { Question } from './queries.ts'
import { whyQueries } from './remote.ts'
import { useDetails } from './state.ts'

/** Goes to a link's step, line and field, and keeps the question on screen. */
async function follow({ step, source, field }: Row, question: Question): Promise<void> {
  if (step === undefined) return source && showSource(source.range)
  const { pinned = { ...question, at: useSelection.getState().anchor ?? END } } = useDetails.getState()
  useDetails.setState({ pinned, following: true })
  await goToStep(step, source?.range)
  const isShown = field !== undefined && field.resource === useSelection.getState().resource
  if (isShown) useSelection.setState({ field: { store: field.store, path: field.path } })
  useDetails.setState({ following: false })
}

/** Selects again what was asked about. */
function goBack({ at, resource, field }: Question, step: number): void {
  useSelection.setState({ step, anchor: typeof at === 'number' ? undefined : at, resource, field, mark: undefined })
  useDetails.setState({ pinned: undefined })
}

/** Why the selected field holds its value, or with none selected why the resource is not Ready and what it lacks. */
export default function Why(): ReactNode {
  const at = useSelection((state) => state.step)
  const resource = useSelection((state) => state.resource)
  const field = useSelection((state) => state.field)
  const pinned = useDetails((state) => state.pinned)
  const question = pinned ?? { at, resource, field }
  const answer = useQuery(whyQueries, 'answer', question)
  if (answer === undefined) return null
  const { name, store, step, rows, missing } = answer
  const onFollow = (row: Row): void => void follow(row, question)
  return (
    <div className="scrolls why" key={JSON.stringify([question.resource, question.field])}>
      <div className="why-head">
        <h2 className={question.field ? undefined : 'unseen'}>
          {question.field && <code>{spellPath(question.field.path)}</code>}
          {question.field && ' of '}
          {name}
        </h2>
        {pinned && (
          <button className="button small" onClick={() => goBack(pinned, step)}>
            Back to where you asked
          </button>
        )}
      </div>
      {rows.length > 0 ? (
        <Chain label={question.field ? 'Why this value' : 'Why not Ready'} rows={rows} onFollow={onFollow} />
      ) : (
        <p className="muted">Select a field above to see why it holds its value.</p>
      )}
      {missing.length > 0 && (
        <>
          <h3>What is missing</h3>
          <Chain label="What is missing" rows={missing} onFollow={onFollow} />
        </>
      )}
      {question.field === undefined && name !== '' && <AskForm store={store} resource={question.resource} />}
    </div>
  )
}

/** A field that is not there has no line to select. */
function AskForm({ store, resource }: { readonly store: string; readonly resource: string | undefined }): ReactNode {
  const [text, setText] = useState('')
  const [problem, setProblem] = useState<string>()

  function ask(event: FormEvent): void {
    event.preventDefault()
    try {
      useSelection.setState({ resource, field: { store, path: parseFieldPath(text.trim()) } })
    } catch (error) {
      setProblem(goMessage(error))
    }
  }

  return (
    <form className="why-ask" onSubmit={ask}>
      <label>
        <span className="muted">Select a field above, or name one that is missing</span>
        <input
          className="field"
          required
          spellCheck={false}
          autoCapitalize="off"
          placeholder="spec.forProvider.vpcId"
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
      </label>
      <button className="button">Why?</button>
      {problem && <p role="alert">That is not a field path: {problem}</p>}
    </form>
  )
}
