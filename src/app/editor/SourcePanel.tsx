import { lazy, type ReactNode } from 'react'
import { setText, useFiles } from '../state/files.ts'
import { useFirstResult } from '../state/first-result.ts'
import { Later, Lazy } from '../ui/Lazy.tsx'
import './editor.css'
import { FileBar } from './FileBar.tsx'
import { handOver } from './hand-over.ts'

const SourceTools = lazy(() => import('../tools/SourceTools.tsx'))
const MonacoEditor = lazy(() => import('./MonacoEditor.tsx'))

export function SourcePanel(): ReactNode {
  const wanted = useFirstResult((state) => state.shown)
  return (
    <section className="panel" aria-label="Source">
      <FileBar />
      <Later what="The tool bar">
        <SourceTools />
      </Later>
      <div className="panel" id="source-text" role="tabpanel" aria-label="File">
        {wanted ? (
          <Lazy what="The full editor" fallback={<PlainEditor />}>
            <MonacoEditor />
          </Lazy>
        ) : (
          <PlainEditor />
        )}
      </div>
    </section>
  )
}

/** Stands in until Monaco has loaded, so the text can be read and changed from the start. */
function PlainEditor(): ReactNode {
  const { files, active } = useFiles()
  return (
    <textarea
      className="plain-editor"
      aria-label={active}
      spellCheck={false}
      autoCapitalize="off"
      wrap="off"
      value={files.find(({ name }) => name === active)?.text}
      onChange={(event) => setText(active, event.target.value)}
      onSelect={({ currentTarget }) => handOver({ file: active, offset: currentTarget.selectionEnd })}
      onBlur={({ relatedTarget }) => relatedTarget && handOver(undefined)}
    />
  )
}
