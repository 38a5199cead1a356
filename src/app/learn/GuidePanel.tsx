import type { ReactNode } from 'react'
import { COURSE, GALLERY } from '../../lessons/library.ts'
import type { Guide } from '../../share/snapshot.ts'
import { useFiles } from '../state/files.ts'
import './learn.css'
import { LessonGuide } from './LessonGuide.tsx'
import { StoryGuide } from './StoryGuide.tsx'

/** Shows nothing for a guide that this version does not have, as a link from another may name. */
export default function GuidePanel({ guide: { kind, id, beat = 1 } }: { readonly guide: Guide }): ReactNode {
  const opened = useFiles((state) => state.opened)
  if (kind === 'lesson') {
    const lesson = COURSE.items.find((item) => item.id === id)
    return lesson && <LessonGuide key={opened} lesson={lesson} />
  }
  const example = GALLERY.items.find((item) => item.id === id)
  return example && <StoryGuide key={id} example={example} number={example.beats[beat - 1] ? beat : 1} />
}
