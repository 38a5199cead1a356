import { useState, type ReactNode } from 'react'
import { counted } from '../../trace/wording.ts'
import { makeOrNotify } from '../state/propose.ts'
import { useSelection } from '../state/selection.ts'
import { Dialog } from '../ui/Dialog.tsx'
import { remote, useQuery } from '../worker/remote.ts'
import type * as queries from './queries.ts'
import './tools.css'

const toolQueries = remote<typeof queries>('tools')

/** What only some workspaces need: a choice among XRs or Compositions, and the way out of `spec.resources`. */
export default function SourceTools(): ReactNode {
  const { choices = [], hasNative } = useQuery(toolQueries, 'offers', null) ?? {}
  const resource = useSelection((state) => state.resource ?? '')
  const [report, setReport] = useState<queries.ConversionView>()
  const choice = choices.find(({ ids }) => ids.includes(resource.split('#')[0]!)) ?? choices[0]
  const hasCompositions = choice !== undefined && choice.compositions.length > 1

  function convert(): void {
    makeOrNotify(async (files) => {
      const view = await toolQueries.call('convertNative', files)
      if (view?.error !== undefined) return { error: view.error }
      setReport(view)
      return view && { edits: view.edits }
    }, 'Converted to a pipeline.')
  }

  return (
    <>
      {(hasNative || choices.length > 1 || hasCompositions) && (
        <div className="bar wraps source-tools">
          {choices.length > 1 && (
            <label>
              XR
              <select
                className="field clipped"
                value={choice?.ids[0]}
                // The editor stays where it is, to show this XR's verdicts.
                onChange={(event) => useSelection.setState({ resource: event.target.value, field: undefined })}
              >
                {choices.map(({ ids, index, label }) => (
                  <option key={index} value={ids[0]}>
                    {label}
                  </option>
                ))}
              </select>
            </label>
          )}
          {hasCompositions && <CompositionPicker choice={choice} />}
          {hasNative && (
            <>
              <span className="muted spacer">Crossplane 2 dropped spec.resources.</span>
              <button className="button small" onClick={convert}>
                Convert to a pipeline
              </button>
            </>
          )}
        </div>
      )}
      {report && <ConversionReport report={report} onClose={() => setReport(undefined)} />}
    </>
  )
}

function CompositionPicker({ choice }: { readonly choice: queries.Choice }): ReactNode {
  function choose(name: string): void {
    makeOrNotify(
      (files) => toolQueries.call('chooseComposition', { files, choice, name }),
      `${choice.label} now uses ${name}.`,
    )
  }
  return (
    <label>
      Composition
      <select
        className="field clipped"
        value={choice.composition ?? ''}
        onChange={(event) => choose(event.target.value)}
      >
        <option value="" hidden />
        {choice.compositions.map((name, index) => (
          <option key={index}>{name}</option>
        ))}
      </select>
    </label>
  )
}

function ConversionReport({
  report: { differences, caveats },
  onClose,
}: {
  readonly report: queries.ConversionView
  readonly onClose: () => void
}): ReactNode {
  return (
    <Dialog title="Converted to a pipeline" onClose={onClose}>
      {differences === undefined ? (
        <p className="banner" data-tone="note">
          No XR here uses the Composition, so the two modes were not compared.
        </p>
      ) : (
        <p className="banner" data-tone={differences.length === 0 ? 'good' : 'wait'}>
          Both modes were run on your XR,{' '}
          {differences.length === 0
            ? 'and give the same resources.'
            : `with ${counted(differences.length, 'difference')}.`}
        </p>
      )}
      <Points points={differences ?? []} />
      {caveats.length > 0 && <h3>On a cluster, also</h3>}
      <Points points={caveats} />
    </Dialog>
  )
}

function Points({ points }: { readonly points: readonly string[] }): ReactNode {
  return (
    points.length > 0 && (
      <ul className="points">
        {points.map((text, index) => (
          <li key={index}>{text}</li>
        ))}
      </ul>
    )
  )
}
