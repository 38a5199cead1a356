import { useEffect, useRef, type ReactNode } from 'react'
import { createPortal } from 'react-dom'
import { dismiss, useNotices, type Notice } from '../state/notices.ts'
import type { Tone } from '../ui/Badge.tsx'
import { IconButton } from '../ui/Icon.tsx'
import { useModals } from '../ui/modal.ts'

const TONES: Readonly<Record<Notice['tone'], Tone>> = { done: 'good', news: 'note', problem: 'bad' }

/** Under a modal dialog they go inside it, where their buttons work. The page's own region stays, for screen readers. */
export function Notices(): ReactNode {
  const notices = useNotices((state) => state.notices)
  const modal = useModals(({ dialogs }) => dialogs.at(-1))
  return (
    <>
      <NoticeList notices={modal === undefined ? notices : []} />
      {modal && createPortal(<NoticeList notices={notices} />, modal)}
    </>
  )
}

function NoticeList({ notices }: { readonly notices: readonly Notice[] }): ReactNode {
  const element = useRef<HTMLDivElement>(null)
  useEffect(() => void element.current!.togglePopover(true), [])
  return (
    <div ref={element} className="notices" role="status" popover="manual">
      {notices.map((notice) => (
        <NoticeCard key={notice.text} notice={notice} />
      ))}
    </div>
  )
}

function NoticeCard({ notice }: { readonly notice: Notice }): ReactNode {
  const { text, tone, action } = notice
  function act(): void {
    dismiss(notice)
    action?.run()
  }
  return (
    <div className="notice" data-tone={TONES[tone]}>
      <span className="spacer">{text}</span>
      {action && (
        <button className="button small" onClick={act}>
          {action.label}
        </button>
      )}
      <IconButton icon="close" label="Dismiss" onClick={() => dismiss(notice)} />
    </div>
  )
}
