import { useEffect, useId, useState, type ReactNode } from 'react'
import { create } from 'zustand'
import type { PatchMode } from '../../trace/kinds/patches.ts'
import { useLearning } from '../learn/entry-points.tsx'
import { reportFault } from '../state/run.ts'
import { TypedValue } from '../steps/Inspector.tsx'
import { copyText } from '../ui/clipboard.ts'
import { Code } from '../ui/Code.tsx'
import { IconButton } from '../ui/Icon.tsx'
import { Menu } from '../ui/Menu.tsx'
import { remote } from '../worker/remote.ts'
import './lab.css'
import type * as queries from './queries.ts'
import { STARTERS } from './starters.ts'

const labQueries = remote<typeof queries>('lab')

const MODES: readonly { readonly mode: PatchMode; readonly name: string }[] = [
  { mode: 'native', name: 'spec.resources' },
  { mode: 'function', name: 'Pipeline function' },
]

/** It outlives the dialog. The first chain is one on which the two modes disagree. */
const useExperiment = create<queries.Experiment>(() => ({
  value: '1000',
  transforms: [STARTERS['math Multiply']!, STARTERS['string Format']!],
}))

function setChain(transforms: readonly string[]): void {
  useExperiment.setState({ transforms })
}

/** The patch that the lab was opened on, once it has been taken in. */
function useOpenedPatch(): queries.OpenedPatch | undefined {
  const step = useLearning((state) => state.step)
  const [patch, setPatch] = useState<queries.OpenedPatch>()
  useEffect(() => {
    if (step === undefined) return
    labQueries.ask('patch', step).then((opened) => {
      if (opened !== undefined) useExperiment.setState({ value: opened.value, transforms: opened.transforms })
      setPatch(opened)
    }, reportFault)
  }, [step])
  return patch
}

function useOutcome(given: queries.Experiment): queries.Outcome | undefined {
  const [outcome, setOutcome] = useState<queries.Outcome>()
  useEffect(() => {
    labQueries
      .call('experiment', given)
      .then((next) => given === useExperiment.getState() && setOutcome(next), reportFault)
  }, [given])
  return outcome
}

export default function Lab(): ReactNode {
  const patch = useOpenedPatch()
  const experiment = useExperiment()
  const { value, transforms } = experiment
  const outcome = useOutcome(experiment)
  const yaml = outcome?.yaml
  const moveUp = (at: number): void => setChain(transforms.with(at - 1, transforms[at]!).with(at, transforms[at - 1]!))
  const additions = Object.entries(STARTERS).map(([label, text]) => ({
    label,
    onSelect: () => setChain([...transforms, text]),
  }))
  return (
    <>
      <p className="muted">
        {patch === undefined
          ? 'Type a value as YAML and chain transforms. Each stage shows its value and Go type in both of Crossplane’s modes.'
          : `A copy of the patch ${patch.title}, which runs as “${MODES.find(({ mode }) => mode === patch.mode)!.name}”.`}
        {patch?.value === '' && ' Its source was not set, so type a value.'}
      </p>
      <ol className="lab">
        <Stage
          title="Value"
          outcome={outcome}
          row={0}
          text={value}
          onChange={(text) => useExperiment.setState({ value: text })}
        />
        {transforms.map((text, at) => (
          <Stage
            key={at}
            title={`Transform ${at + 1}`}
            outcome={outcome}
            row={at + 1}
            text={text}
            onChange={(edited) => setChain(transforms.with(at, edited))}
          >
            <IconButton
              icon="up"
              label={`Move transform ${at + 1} up`}
              disabled={at === 0}
              onClick={() => moveUp(at)}
            />
            <IconButton
              icon="close"
              label={`Remove transform ${at + 1}`}
              onClick={() => setChain(transforms.toSpliced(at, 1))}
            />
          </Stage>
        ))}
        <li aria-label="Written to the target">
          <div>
            <h3>Written to the target</h3>
            <Menu label="Add a transform" items={additions} />
          </div>
          <Cells outcome={outcome} row={transforms.length + 1} />
        </li>
      </ol>
      <div className="dialog-row">
        <h3>For your patch</h3>
        <button className="button primary" disabled={yaml === undefined} onClick={() => void copyText(yaml!, 'YAML')}>
          Copy the YAML
        </button>
      </div>
      {yaml && (
        <Code
          lines={yaml
            .trimEnd()
            .split('\n')
            .map((text) => ({ text }))}
        />
      )}
    </>
  )
}

interface RowProps {
  readonly outcome: queries.Outcome | undefined
  readonly row: number
}

interface StageProps extends RowProps {
  readonly title: string
  readonly text: string
  readonly onChange: (text: string) => void
  readonly children?: ReactNode
}

function Stage({ title, text, onChange, outcome, row, children }: StageProps): ReactNode {
  const id = useId()
  const unreadable = outcome?.unreadable[row]
  return (
    <li aria-label={title}>
      <div>
        <h3>
          <label htmlFor={id}>{title}</label>
          {children}
        </h3>
        <textarea
          id={id}
          rows={text.split('\n').length}
          wrap="off"
          spellCheck={false}
          autoCapitalize="off"
          aria-invalid={unreadable !== undefined}
          value={text}
          onChange={(event) => onChange(event.target.value)}
        />
        {unreadable && (
          <p className="lab-error" role="alert">
            {unreadable}
          </p>
        )}
      </div>
      <Cells outcome={outcome} row={row} />
    </li>
  )
}

function Cells({ outcome, row }: RowProps): ReactNode {
  const cells = MODES.map(({ mode }) => outcome?.cells[mode][row])
  const differ = JSON.stringify(cells[0]) !== JSON.stringify(cells[1])
  return cells.map((cell, index) => (
    <dl key={index} data-differs={differ}>
      <dt className="muted">{MODES[index]!.name}</dt>
      <dd>
        {cell && 'error' in cell ? (
          <span className="lab-error">{cell.error}</span>
        ) : (
          <TypedValue value={cell ?? { text: 'not reached', type: undefined }} />
        )}
      </dd>
    </dl>
  ))
}
