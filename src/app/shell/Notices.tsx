import { useEffect, useRef, type ReactNode } from 'react'
import { dismiss, useNotices, type Notice } from '../state/notices.ts'
import type { Tone } from '../ui/Badge.tsx'
import { IconButton } from '../ui/Icon.tsx'

const TONES: Readonly<Record<Notice['tone'], Tone>> = { done: 'good', news: 'note', problem: 'bad' }

export function Notices(): ReactNode {
  const notices = useNotices((state) => state.notices)
  const element = useRef<HTMLDivElement>(null)
  useEffect(() => {
    // Only a popover that is shown after a modal dialog is drawn above it.
    if (notices.length > 0 && document.querySelector('dialog:modal') !== null) element.current!.togglePopover(false)
    element.current!.togglePopover(true)
  }, [notices])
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
