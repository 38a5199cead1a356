import type { ReactNode } from 'react'
import { valueAt } from '../../go/path.ts'
import type { ValueMap } from '../../go/value.ts'
import { Dialog } from '../ui/Dialog.tsx'
import { IconButton } from '../ui/Icon.tsx'
import { useQuery } from '../worker/remote.ts'
import type { List, ScenarioView } from './queries.ts'
import { scenarioQueries } from './remote.ts'
import './scenario.css'
import { grant } from './wish.ts'

interface Setting {
  readonly keys: readonly string[]
  readonly values: readonly (string | boolean)[]
  readonly about: string
}

const SETTINGS: readonly Setting[] = [
  {
    keys: ['crossplane'],
    values: ['v2', 'v1'],
    about: 'By default v1 when a Composition has spec.resources, and else v2.',
  },
  {
    keys: ['providers'],
    values: ['simulated', 'none'],
    about: 'With none, nothing acts on composed resources, and events play the provider.',
  },
  {
    keys: ['admission'],
    values: ['strict', 'lenient'],
    about: 'Lenient stores a write of yours that the API server would refuse.',
  },
  { keys: ['client'], values: ['sdk', 'cli'], about: 'With cli, Upjet runs the Terraform CLI, which validates.' },
  {
    keys: ['schedule'],
    values: ['inTurn', 'observeFirst'],
    about: 'With observeFirst, all observe and then all act, as in one Terraform run.',
  },
  {
    keys: ['upjet', 'applyStateFuncToParams'],
    values: [false, true],
    about: 'Whether state functions run on the arguments too, as in Upjet 1.1.0.',
  },
  {
    keys: ['upjet', 'externalNameWrite'],
    values: ['always', 'ifEmpty'],
    about: 'Whether a new ID replaces an external name that is already set.',
  },
]

export function SettingsDialog({ onClose }: { readonly onClose: () => void }): ReactNode {
  const view = useQuery(scenarioQueries, 'scenario', null)
  if (view === undefined) return null
  return (
    <Dialog title="Scenario" onClose={onClose}>
      <p className="muted">Each choice is written into the Scenario document, so a link or a file carries it.</p>
      <div className="scenario-settings">
        {SETTINGS.map((setting) => (
          <SettingRow key={setting.keys.join('.')} setting={setting} written={view.written} />
        ))}
      </div>
      <h3>Presets: providers as they once were</h3>
      <Presets view={view} />
      <h3>Events</h3>
      <Items list="events" view={view} none="None. Add one to a resource under Resources, or with Add event." />
      <h3>Already in the cloud</h3>
      <Items list="cloud" view={view} none="Nothing." />
    </Dialog>
  )
}

function SettingRow({
  setting: { keys, values, about },
  written,
}: {
  readonly setting: Setting
  readonly written: ValueMap
}): ReactNode {
  const current = values.findIndex((value) => value === valueAt(written, keys))
  return (
    <label>
      <code>{keys.at(-1)}</code>
      <select
        className="field"
        value={current}
        onChange={(event) => grant({ type: 'set', keys, value: values[Number(event.target.value)] })}
      >
        <option value={-1}>default</option>
        {values.map((value, index) => (
          <option key={index} value={index}>
            {String(value)}
          </option>
        ))}
      </select>
      <span className="muted">{about}</span>
    </label>
  )
}

function Presets({ view: { presets, lists } }: { readonly view: ScenarioView }): ReactNode {
  return presets.map(({ name, about }) => {
    const index = lists.presets.indexOf(name)
    const toggle = (): void =>
      grant(index < 0 ? { type: 'add', list: 'presets', item: name } : { type: 'remove', list: 'presets', index })
    return (
      <label key={name} className="scenario-preset">
        <input type="checkbox" checked={index >= 0} onChange={toggle} />
        <span>
          <code>{name}</code> <span className="muted">{about}</span>
        </span>
      </label>
    )
  })
}

function Items({
  list,
  view,
  none,
}: {
  readonly list: List
  readonly view: ScenarioView
  readonly none: string
}): ReactNode {
  if (view.lists[list].length === 0) return <p className="muted">{none}</p>
  return (
    <ol>
      {view.lists[list].map((text, index) => (
        <li key={index} className="scenario-item">
          <code className="clipped" title={text}>
            {text}
          </code>
          <IconButton
            icon="close"
            label={`Remove ${text.slice(0, 60)}`}
            onClick={() => grant({ type: 'remove', list, index })}
          />
        </li>
      ))}
    </ol>
  )
}
