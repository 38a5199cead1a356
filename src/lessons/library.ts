import { readExample, type Example } from './example.ts'
import { readLesson, type Lesson } from './lesson.ts'
import { readShelf, type Shelf } from './shelf.ts'

export const COURSE: Shelf<Lesson> = readShelf(
  'lesson',
  import.meta.glob<string>('./course/*/*', { query: '?raw', import: 'default', eager: true }),
  readLesson,
)

export const GALLERY: Shelf<Example> = readShelf(
  'example',
  import.meta.glob<string>('./examples/*/*', { query: '?raw', import: 'default', eager: true }),
  readExample,
)
