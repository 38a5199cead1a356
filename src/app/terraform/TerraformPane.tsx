import { useEffect, useState, type ReactNode } from 'react'
import { ResourceList } from '../resources/ResourceList.tsx'
import { useSelection } from '../state/selection.ts'
import { goToStep } from '../steps/navigation.ts'
import { Badge, FidelityBadge, type Tone } from '../ui/Badge.tsx'
import { copyText } from '../ui/clipboard.ts'
import { IconButton } from '../ui/Icon.tsx'
import { Tabs } from '../ui/Tabs.tsx'
import { useQuery } from '../worker/remote.ts'
import { download } from '../ui/download.ts'
import { LinkedDocuments, terraformQueries } from './LinkedDocuments.tsx'
import type { BackedView, DocumentName, Picked, PlanStop, TerraformRow } from './queries.ts'
import './terraform.css'

const TABS = [
  { id: 'config', label: 'Config' },
  { id: 'state', label: 'State' },
  { id: 'plan', label: 'Plan' },
]

const FILES: Readonly<Record<DocumentName, string>> = {
  config: 'main.tf.json',
  state: 'terraform.tfstate',
  plan: 'plan.txt',
}

const ACTIONS: Readonly<Record<PlanStop['action'], { readonly words: string; readonly tone: Tone }>> = {
  create: { words: '+ create', tone: 'good' },
  update: { words: '~ update', tone: 'wait' },
  replace: { words: '-/+ replace', tone: 'bad' },
  'no-op': { words: 'no changes', tone: 'plain' },
}

/** The tab that a link names, or else the one that holds the selected field. */
function firstPicked(): Picked {
  const { tab, step, field } = useSelection.getState()
  if (TABS.some(({ id }) => id === tab)) return { name: tab as DocumentName, step }
  return { name: field?.store === 'state' ? 'state' : 'config' }
}

export default function TerraformPane(): ReactNode {
  const step = useSelection((state) => state.step)
  const resource = useSelection((state) => state.resource)
  const [picked, setPicked] = useState(firstPicked)
  const [reveal, setReveal] = useState(false)
  const answer = useQuery(terraformQueries, 'terraform', { step, resource, picked, reveal })
  if (answer === undefined) return null
  const { rows, chosen, view } = answer
  if (chosen === undefined) return <p className="empty">No resources at this step.</p>
  return (
    <div className="master-detail">
      <ResourceList rows={rows.map(withTypeAsKind)} selected={chosen} badges={(row) => <ActionBadge row={row} />} />
      {typeof view === 'string' ? (
        <p className="empty">{view}</p>
      ) : (
        <div className="panel terraform">
          <div className="bar wraps">
            <Tabs
              label="Terraform documents"
              tabs={TABS}
              selected={view.shows}
              panel="terraform-document"
              onSelect={(id) => setPicked({ name: id as DocumentName, step })}
            />
            <span className="spacer" />
            {view.document.hasSecrets && (
              <button className="button small" aria-pressed={reveal} onClick={() => setReveal(!reveal)}>
                Reveal secrets
              </button>
            )}
            {view.document.lines.length > 0 && <FileTools view={view} />}
          </div>
          <Document resource={chosen} view={view} />
          <p className="terraform-aside muted">Today’s providers pass these values in-process and write no file.</p>
        </div>
      )}
    </div>
  )
}

function withTypeAsKind({
  type = 'no Terraform',
  guessed,
  ...row
}: TerraformRow): Omit<TerraformRow, 'type' | 'guessed'> & { kind: string } {
  return { ...row, kind: guessed ? `perhaps ${type}` : type }
}

function ActionBadge({ row: { action } }: { readonly row: Pick<TerraformRow, 'action'> }): ReactNode {
  return (
    action !== undefined && action !== 'no-op' && <Badge tone={ACTIONS[action].tone}>{ACTIONS[action].words}</Badge>
  )
}

/** What is copied or saved is what is on screen, so a masked secret stays masked. */
function FileTools({ view: { shows, document } }: { readonly view: BackedView }): ReactNode {
  const file = FILES[shows]
  const text = (): string => document.lines.map((line) => `${line.text}\n`).join('')
  return (
    <>
      <FidelityBadge fidelity={document.fidelity} />
      <IconButton icon="copy" label={`Copy ${file}`} onClick={() => void copyText(text(), file)} />
      <IconButton icon="download" label={`Download ${file}`} onClick={() => download(file, text())} />
    </>
  )
}

function bringIntoView(button: HTMLElement | null): void {
  button?.scrollIntoView({ block: 'nearest', inline: 'nearest' })
}

function Plans({ plans }: Pick<BackedView, 'plans'>): ReactNode {
  return (
    <div className="bar terraform-plans" role="group" aria-label="Plans by round">
      {plans.map(({ step, round, action, current }) => (
        <button
          key={step}
          ref={current ? bringIntoView : undefined}
          className="button small"
          aria-pressed={current}
          onClick={() => void goToStep(step)}
        >
          Round {round}: {ACTIONS[action].words}
        </button>
      ))}
    </div>
  )
}

function Document({ resource, view }: { readonly resource: string; readonly view: BackedView }): ReactNode {
  const { shows, document, plans } = view
  useEffect(() => useSelection.setState({ tab: shows }), [shows])
  return (
    <div className="panel" id="terraform-document" role="tabpanel" aria-label={FILES[shows]}>
      {shows === 'plan' && plans.length > 0 && <Plans plans={plans} />}
      {view.guessed && (
        <p className="banner" data-tone="note">
          The type {view.type} is a guess: a CRD holds no Terraform names, so they follow by rule.
        </p>
      )}
      {document.error && (
        <p className="banner resource-trouble" data-tone="bad" tabIndex={0}>
          {document.error}
        </p>
      )}
      {document.note && (
        <p className={document.lines.length > 0 ? 'banner' : 'empty'} data-tone="note">
          {document.note}
        </p>
      )}
      {document.lines.length > 0 && (
        <LinkedDocuments key={`${resource} ${shows}`} resource={resource} label={FILES[shows]} view={view} />
      )}
    </div>
  )
}
