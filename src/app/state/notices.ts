import { create } from 'zustand'

export interface Notice {
  readonly text: string
  /** `done` goes away by itself. The others stay until they are dismissed. */
  readonly tone: 'done' | 'news' | 'problem'
  readonly action?: { readonly label: string; readonly run: () => void }
}

const DONE_SECONDS = 6

export const useNotices = create<{ readonly notices: readonly Notice[] }>(() => ({ notices: [] }))

export function notify(notice: Notice): void {
  useNotices.setState(({ notices }) => ({ notices: [...notices.filter(({ text }) => text !== notice.text), notice] }))
  if (notice.tone === 'done') setTimeout(() => dismiss(notice), DONE_SECONDS * 1000)
}

export function dismiss(notice: Notice): void {
  useNotices.setState(({ notices }) => ({ notices: notices.filter((other) => other !== notice) }))
}
