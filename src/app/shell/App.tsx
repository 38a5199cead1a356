import { useState, type ReactNode } from 'react'
import { SourcePanel } from '../editor/SourcePanel.tsx'
import { Findings } from '../findings/Findings.tsx'
import { Learning } from '../learn/entry-points.tsx'
import { useFiles } from '../state/files.ts'
import { StepBar } from '../steps/StepBar.tsx'
import { Split } from '../ui/Split.tsx'
import { Details } from '../why/Details.tsx'
import { DropZone } from './DropZone.tsx'
import { Header } from './Header.tsx'
import { Notices } from './Notices.tsx'
import { Results } from './Results.tsx'
import './shell.css'
import { SideSwitch, type Side } from './SideSwitch.tsx'

export function App(): ReactNode {
  const isOpen = useFiles((state) => state.opened > 0)
  const [side, setSide] = useState<Side>('results')
  if (!isOpen) return null
  return (
    <DropZone>
      <Header />
      <main className="workbench" data-side={side}>
        <Learning />
        <SideSwitch side={side} onSwitch={setSide} />
        <Split direction="row" label="Width of the editor" initial={48}>
          <Split direction="column" label="Height of the editor" initial={78}>
            <SourcePanel />
            <Findings />
          </Split>
          <Split direction="column" label="Height of the results" initial={60}>
            <Results />
            <Details />
          </Split>
        </Split>
        <StepBar />
      </main>
      <Notices />
    </DropZone>
  )
}
