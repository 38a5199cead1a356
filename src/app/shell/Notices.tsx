import type { ReactNode } from 'react'
import { dismiss, useNotices, type Notice } from '../state/notices.ts'
import { IconButton } from '../ui/Icon.tsx'

export function Notices(): ReactNode {
  const notices = useNotices((state) => state.notices)
  return (
    <div className="notices" role="status">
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
    <div className="notice" data-tone={tone === 'done' ? 'good' : 'bad'}>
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
