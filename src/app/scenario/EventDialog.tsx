import { useState, type ReactNode } from 'react'
import type { ValueMap } from '../../go/value.ts'
import { makeProposed } from '../state/propose.ts'
import { reportFault } from '../state/run.ts'
import { Dialog } from '../ui/Dialog.tsx'
import { scenarioQueries } from './remote.ts'

/** An event, or a cloud object, that needs some YAML from the user. */
export interface Draft {
  readonly event: 'apply' | 'patch' | 'status' | 'cloudPatch' | 'cloud'
  readonly title: string
  readonly about: string
  readonly yaml: string
  readonly target?: ValueMap
}

export function EventDialog({ draft, onClose }: { readonly draft: Draft; readonly onClose: () => void }): ReactNode {
  const { event, title, about, target } = draft
  const [yaml, setYaml] = useState(draft.yaml)
  const [rounds, setRounds] = useState('')
  const [error, setError] = useState<string>()

  async function add(): Promise<void> {
    const after = /^\d{1,3}$/.test(rounds) ? Number(rounds) : undefined
    if (after === undefined && rounds !== '') return setError('The number of rounds must be a whole number, or empty.')
    const wish = { type: 'write', event, yaml, target, after } as const
    const refusal = await makeProposed(
      (files) => scenarioQueries.call('edit', { files, wish }),
      'Added to the Scenario.',
    )
    if (refusal === undefined) onClose()
    else setError(refusal)
  }

  return (
    <Dialog title={title} onClose={onClose}>
      <p>{about}</p>
      <textarea
        data-autofocus
        rows={9}
        aria-label="YAML"
        spellCheck={false}
        value={yaml}
        onChange={(change) => setYaml(change.target.value)}
      />
      {error && (
        <p className="banner" data-tone="bad" role="alert">
          {error}
        </p>
      )}
      <div className="dialog-row">
        {event !== 'cloud' && (
          <label>
            After
            <input
              className="field"
              size={6}
              inputMode="numeric"
              placeholder="all the"
              value={rounds}
              onChange={(change) => setRounds(change.target.value.trim())}
            />
            rounds of the phase before
          </label>
        )}
        <span className="spacer" />
        <button className="button primary" onClick={() => void add().catch(reportFault)}>
          Add to the Scenario
        </button>
      </div>
    </Dialog>
  )
}
