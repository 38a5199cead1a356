import type { Guide, Snapshot } from '../share/snapshot.ts'
import { nearestName, showValue } from '../trace/wording.ts'
import type { Entry } from './entry.ts'
import { COURSE, GALLERY } from './library.ts'
import type { Shelf } from './shelf.ts'

/** The URL fragment, without its `#`, that opens a lesson or an example. */
export function addressOf({ kind, id, beat = 1 }: Guide): string {
  return `${kind}=${id}${beat > 1 ? `&beat=${beat}` : ''}`
}

function take<Item extends Entry>({ items, malformed }: Shelf<Item>, { kind, id }: Guide): Item {
  const item = items.find((each) => each.id === id)
  if (item !== undefined) return item
  const errors = malformed.get(id)
  if (errors !== undefined) throw new Error(`This ${kind} is malformed. ${errors.join(' ')}`)
  const ids = items.map((each) => each.id)
  const nearest = nearestName(id, ids)
  throw new Error(`Patchbay has no ${kind} named ${showValue(id)}.${nearest ? ` Did you mean ${nearest}?` : ''}`)
}

/** A lesson at its start, or an example at a beat. Throws when there is none of that name. */
function startOf(guide: Guide): Snapshot {
  if (guide.kind === 'lesson') {
    const { id, title, files, edit } = take(COURSE, guide)
    return { name: `Lesson: ${title}`, files, view: { file: edit, guide: { kind: 'lesson', id } } }
  }
  const { title, beats } = take(GALLERY, guide)
  const beat = beats[(guide.beat ?? 1) - 1] === undefined ? 1 : (guide.beat ?? 1)
  const { act, show } = beats[beat - 1]!
  return { name: title, files: act.files, view: { pane: show.pane, guide: { ...guide, beat } } }
}

/** The workspace that a fragment of the form `example=…` or `lesson=…` names. Throws when there is none. */
export function openGuide(fragment: string): Snapshot {
  const given = new URLSearchParams(fragment)
  const kind = fragment.startsWith('lesson=') ? 'lesson' : 'example'
  return startOf({ kind, id: given.get(kind) ?? '', beat: Number(given.get('beat')) })
}
