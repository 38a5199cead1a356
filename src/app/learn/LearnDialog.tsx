import { lazy, type ReactNode } from 'react'
import { addressOf } from '../../lessons/address.ts'
import type { Entry } from '../../lessons/entry.ts'
import { COURSE, GALLERY } from '../../lessons/library.ts'
import type { Shelf } from '../../lessons/shelf.ts'
import type { Guide } from '../../share/snapshot.ts'
import { Badge } from '../ui/Badge.tsx'
import { Dialog } from '../ui/Dialog.tsx'
import { Lazy } from '../ui/Lazy.tsx'
import { Tabs } from '../ui/Tabs.tsx'
import { openRoom, ROOMS } from './entry-points.tsx'
import './learn.css'
import { resumeLesson } from './open.ts'
import { finishedLessons } from './progress.ts'

const Lab = lazy(() => import('../lab/Lab.tsx'))

export default function LearnDialog({ room }: { readonly room: string }): ReactNode {
  return (
    <Dialog title="Learn" onClose={() => openRoom(undefined)}>
      <div className="bar learn-tabs">
        <Tabs label="Ways to learn" tabs={ROOMS} selected={room} panel="learn-room" onSelect={openRoom} />
      </div>
      <div
        className="learn-room"
        id="learn-room"
        role="tabpanel"
        aria-label={ROOMS.find(({ id }) => id === room)?.label}
      >
        {room === 'gallery' && (
          <>
            <p className="muted">Each is a short guided story. It opens beside your own work, which stays saved.</p>
            <Listing kind="example" shelf={GALLERY} />
          </>
        )}
        {room === 'course' && <Course />}
        <Lazy what="The lab">{room === 'lab' && <Lab />}</Lazy>
      </div>
    </Dialog>
  )
}

function Course(): ReactNode {
  const finished = finishedLessons()
  const { length } = COURSE.items.filter(({ id }) => finished.has(id))
  return (
    <>
      <p className="muted">
        Each lesson is a task in the editor, which the engine checks. You have finished {length} of{' '}
        {COURSE.items.length}.
      </p>
      <Listing kind="lesson" shelf={COURSE} finished={finished} />
    </>
  )
}

interface ListingProps {
  readonly kind: Guide['kind']
  readonly shelf: Shelf<Entry>
  readonly finished?: ReadonlySet<string>
}

function Listing({ kind, shelf: { items, malformed }, finished }: ListingProps): ReactNode {
  const link = ({ id, title, summary }: Entry, index: number): ReactNode => (
    <a
      href={new URL(`#${addressOf({ kind, id })}`, location.href).href}
      onClick={(event) => {
        if (event.ctrlKey || event.metaKey || event.shiftKey) return
        if (kind === 'lesson' && resumeLesson(id)) event.preventDefault()
        openRoom(undefined)
      }}
    >
      <b>{kind === 'lesson' ? `${index + 1}. ${title}` : title}</b>{' '}
      {finished?.has(id) && <Badge tone="good">done</Badge>}
      <span className="muted">{summary}</span>
    </a>
  )
  return (
    <>
      {[...malformed].map(([id, errors]) => (
        <p key={id} className="banner" data-tone="bad">
          {errors.join('\n')}
        </p>
      ))}
      {[...new Set(items.map(({ section }) => section))].map((section) => (
        <section key={section}>
          <h3>{section}</h3>
          <ul className="learn-list">
            {items.map((item, index) => item.section === section && <li key={item.id}>{link(item, index)}</li>)}
          </ul>
        </section>
      ))}
    </>
  )
}
