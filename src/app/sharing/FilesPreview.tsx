import type { ReactNode } from 'react'
import { counted } from '../../trace/wording.ts'
import { Code, type CodeLine } from '../ui/Code.tsx'

const MOST_LINES = 400

interface FilesPreviewProps {
  readonly files: readonly { readonly name: string; readonly lines: readonly CodeLine[] }[]
}

export function FilesPreview({ files }: FilesPreviewProps): ReactNode {
  return (
    <div className="files-preview" role="group" aria-label="Preview" tabIndex={0}>
      {files.map(({ name, lines }, index) => (
        <div key={index}>
          <h3>{name}</h3>
          <Code lines={lines.slice(0, MOST_LINES)} />
          {lines.length > MOST_LINES && <p className="muted">And {counted(lines.length - MOST_LINES, 'more line')}.</p>}
        </div>
      ))}
    </div>
  )
}
