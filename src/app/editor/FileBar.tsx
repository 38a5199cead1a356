import { useRef, useState, type ReactNode } from 'react'
import { addFiles, removeFile, renameFile, showFile, useFiles } from '../state/files.ts'
import { notify } from '../state/notices.ts'
import { reportFault, useRun } from '../state/run.ts'
import { SEVERITY_TONES } from '../ui/Badge.tsx'
import { IconButton } from '../ui/Icon.tsx'
import { NameField } from '../ui/NameField.tsx'
import { Tabs } from '../ui/Tabs.tsx'

function removeActive(): void {
  const { files, active, opened } = useFiles.getState()
  const file = files.find(({ name }) => name === active)!
  removeFile(active)
  function restore(): void {
    if (useFiles.getState().opened === opened) addFiles([file])
  }
  if (file.text !== '') notify({ tone: 'done', text: `Removed ${active}.`, action: { label: 'Undo', run: restore } })
}

function openPicked(input: HTMLInputElement): void {
  const files = [...(input.files ?? [])]
  input.value = ''
  import('../sharing/import-files.ts').then(({ importFiles }) => importFiles(files)).catch(reportFault)
}

export function FileBar(): ReactNode {
  const { files, active } = useFiles()
  const diagnostics = useRun((state) => state.diagnostics)
  const [renaming, setRenaming] = useState(false)
  const picker = useRef<HTMLInputElement>(null)
  function renamed(name: string): void {
    renameFile(active, name)
    setRenaming(false)
  }
  const tabs = files.map(({ name }) => {
    const worst = diagnostics.find(({ source, severity }) => source?.file === name && severity !== 'info')?.severity
    const dot = worst && <span className="file-dot" data-tone={SEVERITY_TONES[worst]} title={`Has ${worst}s`} />
    return {
      id: name,
      label: (
        <>
          {name}
          {dot}
        </>
      ),
    }
  })
  return (
    <div className="bar file-bar">
      {renaming ? (
        <NameField label="File name" name={active} onDone={renamed} />
      ) : (
        <Tabs label="Files" tabs={tabs} selected={active} panel="source-text" onSelect={showFile} />
      )}
      <IconButton icon="add" label="New file" onClick={() => addFiles([{ name: 'file.yaml', text: '' }])} />
      <span className="spacer" />
      <IconButton icon="upload" label="Open files" onClick={() => picker.current?.click()} />
      <IconButton icon="edit" label={`Rename ${active}`} onClick={() => setRenaming(true)} />
      <IconButton icon="close" label={`Remove ${active}`} onClick={removeActive} />
      <input ref={picker} type="file" multiple hidden onChange={(event) => openPicked(event.target)} />
    </div>
  )
}
