import { useState, type ReactNode } from 'react'
import { SourcePanel } from '../editor/SourcePanel.tsx'
import { allFindings, useMistakes } from '../findings/all.ts'
import { Findings } from '../findings/Findings.tsx'
import { Learning } from '../learn/entry-points.tsx'
import { useFiles } from '../state/files.ts'
import { useRun } from '../state/run.ts'
import { END, useSelection } from '../state/selection.ts'
import { StepBar } from '../steps/StepBar.tsx'
import { Split } from '../ui/Split.tsx'
import { Details } from '../why/Details.tsx'
import { useDetails } from '../why/state.ts'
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
        <Split direction="row" label="Width of the editor" preferred={48}>
          <SourceAndFindings />
          <ResultsAndDetails />
        </Split>
        <StepBar />
      </main>
      <Notices />
    </DropZone>
  )
}

/** The findings take one line until a workspace has some. They then keep their room, so that typing moves nothing. */
function SourceAndFindings(): ReactNode {
  const opened = useFiles((state) => state.opened)
  const hasFindings = allFindings(useRun(), useMistakes()).length > 0
  const [neededIn, setNeededIn] = useState(0)
  if (hasFindings && neededIn !== opened) setNeededIn(opened)
  return (
    <Split direction="column" label="Height of the editor" preferred={neededIn === opened ? 74 : 100}>
      <SourcePanel />
      <Findings />
    </Split>
  )
}

/** The details stay small until they are first used. They then keep their size, so that stepping moves nothing. */
function ResultsAndDetails(): ReactNode {
  const atEnd = useSelection((state) => state.step === END)
  const showsStep = useDetails((state) => state.tab === 'step')
  const [used, setUsed] = useState(false)
  if (!used && !(atEnd && showsStep)) setUsed(true)
  return (
    <Split direction="column" label="Height of the results" preferred={used ? 60 : 78}>
      <Results />
      <Details />
    </Split>
  )
}
