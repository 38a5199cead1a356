import { lazy, type ReactNode } from 'react'
import { create } from 'zustand'
import { useSelection } from '../state/selection.ts'
import { Lazy } from '../ui/Lazy.tsx'

// All that the first load holds of the gallery, the course and the lab.

const LearnDialog = lazy(() => import('./LearnDialog.tsx'))
const GuidePanel = lazy(() => import('./GuidePanel.tsx'))

export const ROOMS = [
  { id: 'gallery', label: 'Examples' },
  { id: 'course', label: 'Course' },
  { id: 'lab', label: 'Transform lab' },
] as const

/** The open tab of the dialog, and the step whose patch the lab is to take. */
export const useLearning = create<{ readonly room?: string | undefined; readonly step?: number | undefined }>(
  () => ({}),
)

export function openRoom(room: string | undefined, step?: number): void {
  useLearning.setState({ room, step })
}

/** A button for each room, or one for all on a narrow screen. */
export function LearnButtons(): ReactNode {
  return (
    <nav className="learn-buttons" aria-label="Learn">
      {[{ id: 'gallery', label: 'Learn' }, ...ROOMS].map(({ id, label }) => (
        <button key={label} className="button quiet" onClick={() => openRoom(id)}>
          {label}
        </button>
      ))}
    </nav>
  )
}

/** The open lesson or story, and the dialog. */
export function Learning(): ReactNode {
  const guide = useSelection((state) => state.guide)
  const room = useLearning((state) => state.room)
  return (
    <>
      <Lazy what="The guide">{guide && <GuidePanel guide={guide} />}</Lazy>
      <Lazy what="The course">{room && <LearnDialog room={room} />}</Lazy>
    </>
  )
}
