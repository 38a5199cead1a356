import type { ReactNode } from 'react'
import { Dialog } from '../ui/Dialog.tsx'
import { MANUAL } from './manual.ts'

/** The manual's entry for a finding. Its Markdown has no more than paragraphs, fenced blocks and code spans. */
export default function ManualEntry({
  code,
  onClose,
}: {
  readonly code: string
  readonly onClose: () => void
}): ReactNode {
  const blocks = (MANUAL.get(code) ?? '').split(/^```.*\n?/m)
  return (
    <Dialog title={code} onClose={onClose}>
      {blocks.map((block, index) =>
        index % 2 === 1 ? <pre key={index}>{block}</pre> : <Prose key={index} text={block} />,
      )}
    </Dialog>
  )
}

function Prose({ text }: { readonly text: string }): ReactNode {
  const plain = text.replace(/\[([^\]]+)\]\([^)]+\)/g, '$1')
  return plain
    .split(/\n\n|\n(?=- )/)
    .filter((paragraph) => paragraph.trim() !== '')
    .map((paragraph, index) => (
      <p key={index}>
        {paragraph.split('`').map((part, at) =>
          at % 2 === 1 ? (
            <code key={at} className="value">
              {part}
            </code>
          ) : (
            part
          ),
        )}
      </p>
    ))
}
