import { useEffect, useState, type ReactNode } from 'react'
import { create } from 'zustand'
import { counted } from '../../trace/wording.ts'
import type { File } from '../../workspace/workspace.ts'
import { replaceFiles, useFiles } from '../state/files.ts'
import { notify } from '../state/notices.ts'
import { reportFault, useRun } from '../state/run.ts'
import { Badge, VERDICT_TONES, type Tone } from '../ui/Badge.tsx'
import { Code } from '../ui/Code.tsx'
import { remote } from '../worker/remote.ts'
import type * as queries from './queries.ts'
import './what-if.css'

const whatIfQueries = remote<typeof queries>('what-if')

const TONES: Readonly<Record<queries.ShownEffect['action'], Tone>> = { delete: 'bad', create: 'good', update: 'note' }

/** The files whose settled world edits are tried on, and the opening of the workspace that they belong to. */
const usePin = create<{ readonly files?: readonly File[]; readonly opened?: number }>(() => ({}))

function pin(): void {
  usePin.setState({ files: useRun.getState().files, opened: useFiles.getState().opened })
}

function revert(pinned: readonly File[]): void {
  const { files } = useFiles.getState()
  replaceFiles(pinned)
  notify({
    tone: 'done',
    text: 'The text is as it was pinned.',
    action: { label: 'Undo', run: () => replaceFiles(files) },
  })
}

export default function WhatIfPane(): ReactNode {
  const opened = useFiles((state) => state.opened)
  const pinned = usePin((state) => (state.opened === opened ? state.files : undefined))
  const stale = useRun((state) => state.stale)
  if (pinned === undefined) {
    return (
      <div className="what-if">
        <h3>What would this edit do?</h3>
        <p className="muted">
          Pin the world as it stands at the end of the run. Then edit the Composition or the XR, and see what a cluster
          in that state would create, update or delete.
        </p>
        <button className="button primary" disabled={stale} onClick={pin}>
          Pin this world
        </button>
      </div>
    )
  }
  return (
    <>
      <div className="bar wraps">
        <span className="muted spacer">Your edits, applied to the pinned world</span>
        <button className="button small" disabled={stale} onClick={pin}>
          Pin again
        </button>
        <button className="button small" onClick={() => revert(pinned)}>
          Revert the edits
        </button>
        <button className="button small" onClick={() => usePin.setState({}, true)}>
          Unpin
        </button>
      </div>
      <div className="scrolls what-if" tabIndex={0}>
        <Effects pinned={pinned} />
      </div>
    </>
  )
}

function Effects({ pinned }: { readonly pinned: readonly File[] }): ReactNode {
  const edited = useRun((state) => (state.stale ? undefined : state.files))
  const [outlook, setOutlook] = useState<queries.Outlook>()
  useEffect(() => {
    let wanted = true
    if (edited)
      whatIfQueries.call('outlook', { pinned, edited }).then((next) => wanted && setOutlook(next), reportFault)
    return (): void => {
      wanted = false
    }
  }, [pinned, edited])
  if (outlook === undefined) return null
  if ('error' in outlook)
    return (
      <p className="banner" data-tone="bad">
        {outlook.error}
      </p>
    )
  const { verdict, effects, troubles } = outlook
  const deleted = effects.filter(({ action }) => action === 'delete')
  if (effects.length + troubles.length === 0)
    return <p className="muted">Nothing would change. Edit the Composition or the XR.</p>
  return (
    <>
      {deleted.length > 0 && (
        <p className="banner what-if-alarm" data-tone="bad" role="alert">
          This edit deletes {counted(deleted.length, 'object')}: {deleted.map(({ what }) => what).join(', ')}.
        </p>
      )}
      <p>
        The world would end <Badge tone={VERDICT_TONES[verdict]}>{verdict}</Badge>
      </p>
      {troubles.map((text) => (
        <p key={text} className="banner" data-tone="wait">
          {text}
        </p>
      ))}
      {effects.map(({ action, what, inCloud, stuck, lines }) => (
        <details key={`${action} ${what}`} className="diff" open={action === 'update'}>
          <summary>
            <Badge tone={TONES[action]}>{action}</Badge> {what}{' '}
            <span className="muted">
              in the {inCloud ? 'cloud' : 'cluster'}
              {stuck && ', held up by a finalizer'}
            </span>
          </summary>
          <Code lines={lines} />
        </details>
      ))}
    </>
  )
}
