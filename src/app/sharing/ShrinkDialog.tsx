import { useEffect, useRef, useState, type ReactNode } from 'react'
import { lineCount } from '../../share/lines.ts'
import type { Progress } from '../../share/shrink/index.ts'
import type { Symptom } from '../../share/shrink/symptom.ts'
import { counted } from '../../trace/wording.ts'
import { useFiles } from '../state/files.ts'
import { useRun } from '../state/run.ts'
import { Badge, SEVERITY_TONES, VERDICT_TONES, type Tone } from '../ui/Badge.tsx'
import { Dialog } from '../ui/Dialog.tsx'
import { closeDialog } from './dialogs.ts'
import { FilesPreview } from './FilesPreview.tsx'
import { startShrinkJob, type ShrinkJob } from './shrink-job.ts'
import { openDerived } from './workspaces.ts'

interface Choice {
  readonly symptom: Symptom
  readonly badge: string
  readonly tone: Tone
  readonly words: string
}

const VERDICT_WORDS = {
  looping: 'The loop: the same states keep coming back.',
  failing: 'The failure: a reconcile ends in an error in every round.',
  unsettled: 'The run that never settles.',
}

/** The errors and warnings, then the verdict, then the notes. */
function useChoices(): Choice[] {
  const { diagnostics, summary, stale } = useRun()
  const findings = diagnostics.map(({ code, severity, message }): Choice => {
    return { symptom: { code, severity, message }, badge: code, tone: SEVERITY_TONES[severity], words: message }
  })
  const verdict = stale ? undefined : summary?.phases.at(-1)?.verdict
  if (verdict === undefined || verdict === 'settled') return findings
  const choice: Choice = {
    symptom: 'verdict',
    badge: verdict,
    tone: VERDICT_TONES[verdict],
    words: VERDICT_WORDS[verdict],
  }
  return findings.toSpliced(diagnostics.filter(({ severity }) => severity !== 'info').length, 0, choice)
}

export function ShrinkDialog(): ReactNode {
  const [chosen, setChosen] = useState<Choice>()
  return (
    <Dialog title="Shrink" onClose={closeDialog}>
      {chosen === undefined ? <Chooser onChoose={setChosen} /> : <Shrinking choice={chosen} />}
    </Dialog>
  )
}

function Described({ choice: { badge, tone, words } }: { readonly choice: Choice }): ReactNode {
  return (
    <span className="symptom">
      <Badge tone={tone}>{badge}</Badge> {words}
    </span>
  )
}

function Chooser({ onChoose }: { readonly onChoose: (choice: Choice) => void }): ReactNode {
  const choices = useChoices()
  const [picked, setPicked] = useState(0)
  if (choices.length === 0) return <p>There is no finding, error or loop to keep, so there is nothing to shrink to.</p>
  return (
    <>
      <p>Patchbay takes out all that it can while the problem still shows. Which one should stay?</p>
      <div className="sharing-list" role="radiogroup" aria-label="Problem to keep">
        {choices.map((choice, index) => (
          <label key={index}>
            <input
              type="radio"
              name="symptom"
              checked={index === picked}
              data-autofocus={index === 0 || undefined}
              onChange={() => setPicked(index)}
            />
            <Described choice={choice} />
          </label>
        ))}
      </div>
      <div className="dialog-row">
        <span className="muted spacer">This workspace stays as it is.</span>
        <button className="button primary" onClick={() => onChoose(choices[picked] ?? choices[0]!)}>
          Shrink
        </button>
      </div>
    </>
  )
}

function Shrinking({ choice }: { readonly choice: Choice }): ReactNode {
  const [{ name, files: original }] = useState(useFiles.getState)
  const [{ files, trials, hasNewTrouble }, setProgress] = useState<Progress>({
    files: original,
    trials: 0,
    hasNewTrouble: false,
  })
  const job = useRef<ShrinkJob>(null)
  const [ending, setEnding] = useState<string>()
  useEffect(() => {
    let isWanted = true
    const started = startShrinkJob(original, choice.symptom, setProgress)
    const end = (words: string): unknown => isWanted && setEnding(words)
    started.ended.then(
      (isDone) => end(isDone ? 'Done.' : 'Stopped.'),
      (error: Error) => end(error.message.replace(/^Error: /, '')),
    )
    job.current = started
    return (): void => {
      isWanted = false
      started.stop()
    }
  }, [original, choice])

  function open(): void {
    closeDialog()
    const file = files.reduce((longest, each) => (each.text.length > longest.text.length ? each : longest)).name
    openDerived({ name: `${name.replace(/ \(shrunk\)(?: \d+)?$/, '')} (shrunk)`, files, view: { file } })
  }

  const [before, after] = [lineCount(original), lineCount(files)]
  const isRunning = ending === undefined
  return (
    <>
      <p>
        <Described choice={choice} />
      </p>
      {isRunning && <progress aria-label="Lines taken out" max={before} value={before - after} />}
      <p>
        <span role="status">{ending ?? 'Shrinking…'}</span> {counted(before, 'line')} down to{' '}
        <strong>{after.toLocaleString('en')}</strong>, in {counted(trials, 'trial')}.
      </p>
      {!isRunning && hasNewTrouble && (
        <p className="banner" data-tone="wait">
          To get this short it lost parts that it needs to be valid, so it has other findings too.
        </p>
      )}
      {!isRunning && (
        <FilesPreview
          files={files.map((file) => ({
            ...file,
            lines: file.text
              .trimEnd()
              .split('\n')
              .map((text) => ({ text })),
          }))}
        />
      )}
      <div className="dialog-row">
        <span className="spacer" />
        <button className="button" onClick={closeDialog}>
          Cancel
        </button>
        <button className="button primary" autoFocus onClick={() => (isRunning ? job.current?.stop() : open())}>
          {isRunning ? 'Stop here' : 'Open as a new workspace'}
        </button>
      </div>
    </>
  )
}
