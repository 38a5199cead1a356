import { useState, type ReactNode } from 'react'
import { Menu, type MenuItem } from '../ui/Menu.tsx'
import { useQuery } from '../worker/remote.ts'
import { EventDialog, type Draft } from './EventDialog.tsx'
import type { Subject } from './queries.ts'
import { scenarioQueries } from './remote.ts'
import { grant } from './wish.ts'

const READY = 'conditions:\n- {type: Ready, status: "True", reason: Available}\n'

function itemsFor({ name, target, inCloud, hasForProvider }: Subject, open: (draft: Draft) => void): MenuItem[] {
  function merging(event: Draft['event'], label: string, about: string, yaml: string): MenuItem {
    return { label: `${label}…`, onSelect: () => open({ event, title: `${label}: ${name}`, about, yaml, target }) }
  }
  function deleting(event: string, label: string, hint: string): MenuItem {
    const wish = { type: 'add', list: 'events', item: { [event]: target } } as const
    return { label, hint, onSelect: () => grant(wish, `The Scenario now has a ${event} event for ${name}.`) }
  }
  const cluster = [
    merging(
      'patch',
      'Patch',
      'A merge patch, as kubectl patch would send. A null removes a field.',
      hasForProvider ? 'spec:\n  forProvider:\n    ' : 'spec:\n  ',
    ),
    merging(
      'status',
      'Set status',
      'Merged into the status, as a controller would. It stays until another event changes it.',
      hasForProvider ? `atProvider:\n  id: example\n${READY}` : READY,
    ),
    deleting('delete', 'Delete', 'As kubectl delete does'),
  ]
  const cloud = [
    merging(
      'cloudPatch',
      'Change in the cloud',
      'A change behind the provider’s back, in Terraform’s attribute names.',
      'tags:\n  team: someone-else\n',
    ),
    deleting('cloudDelete', 'Delete in the cloud', 'Behind the provider’s back'),
  ]
  return inCloud ? [...cluster, ...cloud] : cluster
}

/** The things that can happen to one resource. Each is written into the Scenario as an event. */
export default function ResourceEvents({ resource }: { readonly resource: string }): ReactNode {
  const subject = useQuery(scenarioQueries, 'subject', resource)
  const [draft, setDraft] = useState<Draft>()
  if (subject === undefined) return null
  return (
    <>
      <Menu label="Add event" className="small" items={itemsFor(subject, setDraft)} />
      {draft && <EventDialog draft={draft} onClose={() => setDraft(undefined)} />}
    </>
  )
}
