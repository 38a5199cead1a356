import { useState, type ReactNode } from 'react'
import { Menu, type MenuItem } from '../ui/Menu.tsx'
import { EventDialog, type Draft } from './EventDialog.tsx'
import { SettingsDialog } from './SettingsDialog.tsx'
import { grant } from './wish.ts'

const APPLY: Draft = {
  event: 'apply',
  title: 'Apply an object',
  about: 'Applied server-side, as you. It may be a new object, or a new version of the XR or the Composition.',
  yaml: 'apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: example\n  namespace: default\ndata: {}\n',
}

const CLOUD_OBJECT: Draft = {
  event: 'cloud',
  title: 'Add an object to the cloud',
  about: 'It exists before the run. A managed resource imports it when its external name is this ID.',
  yaml: 'type: aws_vpc\nid: vpc-0123456789abcdef0\nattributes:\n  cidr_block: 10.0.0.0/16\n',
}

/** The Scenario's settings, and the events that concern no one resource. */
export function ScenarioControls(): ReactNode {
  const [draft, setDraft] = useState<Draft>()
  const [settings, setSettings] = useState(false)
  const restart = { type: 'add', list: 'events', item: { restartProvider: {} } } as const
  const items: MenuItem[] = [
    { label: 'Apply an object…', onSelect: () => setDraft(APPLY) },
    {
      label: 'Restart the provider',
      hint: 'It loses its Terraform state',
      onSelect: () => grant(restart, 'The Scenario now restarts the provider.'),
    },
    {
      label: 'Add an object to the cloud…',
      hint: 'To import by external name',
      onSelect: () => setDraft(CLOUD_OBJECT),
    },
  ]
  return (
    <>
      <Menu label="Add event" items={items} />
      <button className="button" onClick={() => setSettings(true)}>
        Scenario…
      </button>
      {draft && <EventDialog draft={draft} onClose={() => setDraft(undefined)} />}
      {settings && <SettingsDialog onClose={() => setSettings(false)} />}
    </>
  )
}
