import { useState, type DragEvent, type ReactNode } from 'react'
import { reportFault } from '../state/run.ts'

function carriesFiles(event: DragEvent): boolean {
  return event.dataTransfer.types.includes('Files')
}

/** Takes files dropped anywhere on the page, before the editor can. */
export function DropZone({ children }: { readonly children: ReactNode }): ReactNode {
  const [hovering, setHovering] = useState(false)

  function hover(event: DragEvent): void {
    if (!carriesFiles(event)) return
    event.preventDefault()
    setHovering(true)
  }

  function drop(event: DragEvent): void {
    if (!carriesFiles(event)) return
    event.preventDefault()
    event.stopPropagation()
    setHovering(false)
    const files = [...event.dataTransfer.files]
    const entries = [...event.dataTransfer.items].flatMap((item) => item.webkitGetAsEntry() ?? [])
    import('../sharing/import-files.ts').then(({ importDropped }) => importDropped(files, entries)).catch(reportFault)
  }

  return (
    <div className="app" onDragEnterCapture={hover} onDragOverCapture={hover} onDropCapture={drop}>
      {children}
      {hovering && (
        <div className="drop-hint" onDragLeave={() => setHovering(false)}>
          Drop files, a folder or a zip
        </div>
      )}
    </div>
  )
}
