import type { ReactNode } from 'react'
import { FieldDocument } from '../resources/FieldDocument.tsx'
import { useSelection } from '../state/selection.ts'
import { FidelityBadge } from '../ui/Badge.tsx'
import { Code } from '../ui/Code.tsx'
import { whyQueries } from '../why/remote.ts'
import { remote, useQuery } from '../worker/remote.ts'
import type * as queries from './queries.ts'
import './stores.css'

const storeQueries = remote<typeof queries>('stores')

const NAMES = { state: 'Terraform state', cloud: 'Cloud object' }
const ABSENT = {
  state: 'Terraform has no state for it at this step.',
  cloud: 'The cloud has no object for it at this step.',
}

interface StoreDocumentProps {
  readonly resource: string
  readonly store: 'state' | 'cloud'
}

/** A resource's Terraform state or cloud object, under what the selected step did to it. */
export default function StoreDocument({ resource, store }: StoreDocumentProps): ReactNode {
  const step = useSelection((state) => state.step)
  const view = useQuery(storeQueries, 'document', { step, resource, store })
  if (view === undefined) return null
  const { lines, change, diff, fidelity } = view
  return (
    <>
      {change !== undefined && change !== 'changed' && (
        <p className="banner" data-tone="note">
          This step {change} it.
        </p>
      )}
      {diff.length > 0 && (
        <div className="store-diff" role="group" aria-label="What this step changed" tabIndex={0}>
          <Code lines={diff} />
        </div>
      )}
      {lines.length === 0 ? (
        <p className="empty">{ABSENT[store]}</p>
      ) : (
        <FieldDocument
          label={NAMES[store]}
          resource={resource}
          store={store}
          lines={lines}
          findSource={(path) => whyQueries.ask('source', { at: step, resource, field: { store, path } })}
        >
          <FidelityBadge fidelity={fidelity} />
        </FieldDocument>
      )}
    </>
  )
}
