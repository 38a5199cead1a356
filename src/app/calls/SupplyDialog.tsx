import { strToU8, zipSync } from 'fflate'
import { useState, type ReactNode } from 'react'
import type { Recipe } from '../../compose/supplied/recipe.ts'
import { makeProposed } from '../state/propose.ts'
import { reportFault } from '../state/run.ts'
import { copyText } from '../ui/clipboard.ts'
import { Dialog } from '../ui/Dialog.tsx'
import { download } from '../ui/download.ts'
import { useQuery } from '../worker/remote.ts'
import { callQueries } from './remote.ts'

function downloadFiles({ files }: Recipe): void {
  const zip = zipSync(Object.fromEntries(files.map(({ name, text }) => [name, strToU8(text)])))
  download('render-inputs.zip', new Uint8Array(zip))
}

/** Shows how real Crossplane gives a step's output, and takes that output in. */
export function SupplyDialog({ step, onClose }: { readonly step: number; readonly onClose: () => void }): ReactNode {
  const recipe = useQuery(callQueries, 'recipe', step)
  const [output, setOutput] = useState('')
  const [always, setAlways] = useState(true)
  const [error, setError] = useState<string>()
  if (recipe === undefined) return null
  const { command, files, unknownPackages, target } = recipe

  async function supply(): Promise<void> {
    const supplied = { ...target, fromRound: always ? undefined : target.fromRound, output }
    const refusal = await makeProposed(
      (current) => callQueries.call('supply', { files: current, output: supplied }),
      `Step ${target.step} now uses the pasted output.`,
    )
    if (refusal === undefined) onClose()
    else setError(refusal)
  }

  return (
    <Dialog title={`Supply the output of step ${target.step}`} onClose={onClose}>
      <p>
        This function cannot run in a browser. Real Crossplane can run the pipeline up to it, from these files as they
        stand in this round.
      </p>
      <div>
        {files.map(({ name, text }) => (
          <details key={name}>
            <summary>{name}</summary>
            <pre>{text}</pre>
          </details>
        ))}
      </div>
      {unknownPackages.length > 0 && (
        <p className="banner" data-tone="wait">
          First write the package of {unknownPackages.join(' and ')} into functions.yaml.
        </p>
      )}
      <pre>{command}</pre>
      <div className="dialog-row">
        <button className="button" onClick={() => downloadFiles(recipe)}>
          Download the files
        </button>
        <button className="button" onClick={() => void copyText(command, 'Command')}>
          Copy the command
        </button>
      </div>
      <textarea
        rows={8}
        aria-label="What the command printed"
        placeholder="Paste all that the command printed"
        spellCheck={false}
        value={output}
        onChange={(event) => setOutput(event.target.value)}
      />
      {error && (
        <p className="banner" data-tone="bad" role="alert">
          {error}
        </p>
      )}
      <div className="dialog-row">
        <label>
          <input type="radio" name="rounds" checked={always} onChange={() => setAlways(true)} /> For all rounds
        </label>
        <label>
          <input type="radio" name="rounds" checked={!always} onChange={() => setAlways(false)} /> From round{' '}
          {target.fromRound} on
        </label>
        <span className="spacer" />
        <button
          className="button primary"
          disabled={output.trim() === ''}
          onClick={() => void supply().catch(reportFault)}
        >
          Use this output
        </button>
      </div>
    </Dialog>
  )
}
