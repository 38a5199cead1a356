import type { Snapshot } from '../../share/snapshot.ts'
import { replaceFiles, useFiles } from '../state/files.ts'
import { dismiss, notify, type Notice } from '../state/notices.ts'
import { useSelection } from '../state/selection.ts'
import { currentSnapshot, showSnapshot } from '../state/snapshot.ts'
import { claim, type Claim } from './claim.ts'
import { isAtRisk, listSaved, removeSaved, revisionOf, save, saveView, type Saved } from './storage.ts'

const SAVE_DELAY_MS = 300

const BLANK: Snapshot = { name: 'Untitled', files: [{ name: 'input.yaml', text: '' }], view: {} }

const NOT_STORED: Notice = {
  tone: 'problem',
  text:
    'This browser’s storage is full or blocked, so your changes will be lost when this tab closes. ' +
    'Keep them with Share, or delete workspaces that you no longer need.',
}

/** The stored workspace that is on screen. A link or an example has none until its first edit. */
let home: { readonly id: string; readonly claim: Claim; revision: string } | undefined
let edited = false
let refreshing = false
let timer: ReturnType<typeof setTimeout> | undefined

export function currentId(): string | undefined {
  return home?.id
}

/** The id of the workspace that this history entry shows, which a reload keeps. */
export function idInHistory(): string | undefined {
  return (history.state as { workspace?: string } | null)?.workspace
}

function rememberInHistory(id: string): void {
  history.replaceState({ workspace: id }, '', location.pathname + location.search)
}

function moveHome(id: string | undefined): void {
  home?.claim.release()
  home = id === undefined ? undefined : { id, claim: claim(id), revision: revisionOf(id) }
}

/** The name, with a number if a stored workspace has it. */
export function freeName(wanted: string): string {
  const taken = new Set(listSaved().map(({ name }) => name))
  let name = wanted
  for (let count = 2; taken.has(name); count++) name = `${wanted} ${count}`
  return name
}

/** Stores the workspace on screen before another takes its place. A new one that got no text and no name is dropped. */
function leave(): void {
  saveNow()
  const { name, files } = useFiles.getState()
  const isBlank = /^Untitled(?: \d+)?$/.test(name) && files.every(({ text }) => text === '')
  if (isBlank && home !== undefined && !isContested()) removeSaved(home.id)
  moveHome(undefined)
}

/** Shows a workspace that is stored only once it is edited, so it never takes the place of the user's own. */
export function openUnsaved(snapshot: Snapshot): void {
  leave()
  showSnapshot(snapshot)
}

/** Changes the files of a workspace that is not stored, as no edit of the user's. */
export function refreshUnsaved(files: Snapshot['files']): void {
  refreshing = true
  replaceFiles(files)
  refreshing = false
}

export function openSaved(saved: Saved): void {
  if (saved.id !== home?.id || isContested()) {
    openUnsaved(saved)
    moveHome(saved.id)
  }
  rememberInHistory(saved.id)
}

/** The browser's Back leads to the workspace that was on screen. */
export function openNew(snapshot: Snapshot = BLANK): void {
  openUnsaved(snapshot)
  history.pushState(null, '', location.pathname + location.search)
  edited = true
  saveNow()
}

/** Opens what was made from the workspace on screen, which is stored too if it was only a link or an example. */
export function openDerived(snapshot: Snapshot): void {
  edited ||= home === undefined
  openNew(snapshot)
}

/** Whether another tab shows the workspace, or has changed it. What that tab has is never written over. */
function isContested(): boolean {
  if (home === undefined) return false
  const revision = revisionOf(home.id)
  return home.claim.isTaken || (revision !== '' && revision !== home.revision)
}

/** Takes the warning of full storage away once all is stored. */
export function withdrawWarning(): void {
  if (!isAtRisk()) dismiss(NOT_STORED)
}

export function saveNow(): void {
  clearTimeout(timer)
  const contested = isContested()
  if (!edited) {
    if (home !== undefined && !contested && revisionOf(home.id)) saveView({ id: home.id, view: currentSnapshot().view })
    return
  }
  if (home === undefined || contested) {
    const name = freeName(useFiles.getState().name)
    moveHome(Math.random().toString(36).slice(2))
    refreshing = true
    useFiles.setState({ name })
    refreshing = false
    if (contested)
      notify({ tone: 'news', text: `Another tab has this workspace, so your changes are saved as “${name}”.` })
  }
  const { id } = home!
  const wasAtRisk = isAtRisk(id)
  if (!save({ ...currentSnapshot(), id, changed: Date.now() }) && !wasAtRisk) notify(NOT_STORED)
  withdrawWarning()
  home!.revision = revisionOf(id)
  rememberInHistory(id)
  edited = false
}

function saveSoon(): void {
  clearTimeout(timer)
  timer = setTimeout(saveNow, SAVE_DELAY_MS)
}

/** From now on, edits and the selection are stored. */
export function keepSaved(): void {
  useFiles.subscribe((state, previous) => {
    if (state.opened !== previous.opened || refreshing) return
    edited ||= state.files !== previous.files || state.name !== previous.name
    // The first edit takes a link out of the address at once: a reload would open the link again.
    if (edited && location.hash !== '') saveNow()
    else saveSoon()
  })
  useSelection.subscribe(saveSoon)
  addEventListener('pagehide', saveNow)
  document.addEventListener('visibilitychange', saveNow)
  addEventListener('beforeunload', (event) => {
    saveNow()
    if (isAtRisk()) event.preventDefault()
  })
}
