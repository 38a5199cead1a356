import { useEffect, useMemo, type ReactNode } from 'react'
import type { Stride } from '../../explain/stops.ts'
import { END, useSelection } from '../state/selection.ts'
import { IconButton, type IconName } from '../ui/Icon.tsx'
import { useQuery } from '../worker/remote.ts'
import { goToStep, neighbour, stepQueries, useStepping } from './navigation.ts'
import type { Track } from './queries.ts'
import './steps.css'

const PLAY_INTERVAL_MS = 700
const NO_TRACK: Track = { stops: new Uint32Array(), rounds: new Uint32Array(), order: new Uint32Array() }

const STRIDE_NAMES: Readonly<Record<Stride, string>> = {
  round: 'By round',
  resource: 'By resource',
  patch: 'By patch',
  transform: 'Every step',
}

interface Move {
  readonly icon: IconName
  readonly label: string
  /** The key outside the editor, and the one that works inside it too. */
  readonly keys: readonly string[]
  readonly to: (track: Track, step: number) => number | undefined
}

const BACK: readonly Move[] = [
  { icon: 'first', label: 'First step', keys: ['Home'], to: ({ stops }) => stops[0] },
  {
    icon: 'roundBack',
    label: 'Previous round',
    keys: ['Shift+ArrowLeft'],
    to: ({ rounds, order }, step) => neighbour(rounds, order, step, -1),
  },
  {
    icon: 'back',
    label: 'Previous step',
    keys: ['ArrowLeft', 'F9'],
    to: ({ stops, order }, step) => neighbour(stops, order, step, -1),
  },
]

const FORWARD: readonly Move[] = [
  {
    icon: 'forward',
    label: 'Next step',
    keys: ['ArrowRight', 'F10'],
    to: ({ stops, order }, step) => neighbour(stops, order, step, 1),
  },
  {
    icon: 'roundForward',
    label: 'Next round',
    keys: ['Shift+ArrowRight'],
    to: ({ rounds, order }, step) => neighbour(rounds, order, step, 1),
  },
  { icon: 'last', label: 'Last step', keys: ['End'], to: ({ stops }) => stops.at(-1) },
]

function make(move: Move, track: Track): void {
  const { step } = useSelection.getState()
  const next = move.to(track, step)
  useStepping.setState({ playing: false })
  if (next !== undefined && next !== step) void goToStep(next)
}

function useKeys(track: Track): void {
  useEffect(() => {
    function press(event: KeyboardEvent): void {
      if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return
      const key = (event.shiftKey ? 'Shift+' : '') + event.key
      const move = [...BACK, ...FORWARD].find(({ keys }) => keys.includes(key))
      const typing = 'input:not([type=range], [type=checkbox]), textarea, select, dialog, [role=dialog], .monaco-editor'
      if (move === undefined || (key === move.keys[0] && (event.target as Element).closest(typing))) return
      event.preventDefault()
      make(move, track)
    }
    addEventListener('keydown', press)
    return (): void => removeEventListener('keydown', press)
  }, [track])
}

function usePlaying({ stops, order }: Track, playing: boolean): void {
  useEffect(() => {
    if (!playing) return undefined
    const timer = setInterval(() => {
      const next = neighbour(stops, order, useSelection.getState().step, 1) ?? END
      void goToStep(next)
      if (next === END) useStepping.setState({ playing: false })
    }, PLAY_INTERVAL_MS)
    return (): void => clearInterval(timer)
  }, [stops, order, playing])
}

export function StepBar(): ReactNode {
  const { stride, changesOnly, playing } = useStepping()
  const step = useSelection((state) => state.step)
  const track = useQuery(stepQueries, 'track', { stride, changesOnly }) ?? NO_TRACK
  const { stops } = track
  useKeys(track)
  usePlaying(track, playing)

  function play(): void {
    if (!playing && step === END) void goToStep(stops[0]!)
    useStepping.setState({ playing: !playing })
  }

  const button = (move: Move): ReactNode => (
    <IconButton
      key={move.icon}
      icon={move.icon}
      label={move.label}
      keys={move.keys.join(' or ').replace('ArrowLeft', '←').replace('ArrowRight', '→')}
      disabled={stops.length < 2}
      onClick={() => make(move, track)}
    />
  )

  return (
    <nav className="step-bar" aria-label="Steps">
      <div className="step-buttons">
        {BACK.map(button)}
        <IconButton
          icon={playing ? 'pause' : 'play'}
          label={playing ? 'Pause' : 'Play'}
          disabled={stops.length < 2}
          onClick={play}
        />
        {FORWARD.map(button)}
      </div>
      <Scrubber track={track} step={step} />
      <select
        className="field"
        aria-label="Step size"
        value={stride}
        onChange={(event) => useStepping.setState({ stride: event.target.value as Stride })}
      >
        {Object.entries(STRIDE_NAMES).map(([value, name]) => (
          <option key={value} value={value}>
            {name}
          </option>
        ))}
      </select>
      <label className="step-filter" title="Pass over the steps that changed nothing">
        <input
          type="checkbox"
          checked={changesOnly}
          onChange={() => useStepping.setState({ changesOnly: !changesOnly })}
        />
        Changes only
      </label>
    </nav>
  )
}

function Scrubber({
  track: { stops, rounds, order },
  step,
}: {
  readonly track: Track
  readonly step: number
}): ReactNode {
  const last = Math.max(stops.length - 1, 0)
  const position = Math.max(
    stops.findLastIndex((stop) => order[stop]! <= order[step]!),
    0,
  )
  const ticks = useMemo(() => {
    let index = 0
    return Array.from(rounds.slice(0, -2), (round) => {
      while (index < stops.length && order[stops[index]!]! <= order[round]!) index++
      return (index - 0.5) / (stops.length - 1)
    })
  }, [stops, rounds, order])
  return (
    <>
      <div className="scrubber">
        <div aria-hidden="true">
          {ticks.map((share, index) => (
            <span key={index} style={{ left: `${100 * share}%` }} />
          ))}
        </div>
        <input
          type="range"
          aria-label="Step"
          aria-valuetext={`${position + 1} of ${stops.length}`}
          max={last}
          value={position}
          disabled={last === 0}
          onChange={(event) => void goToStep(stops[event.target.valueAsNumber]!)}
        />
      </div>
      <span className="step-count muted">{stops.length > 0 && `${position + 1} / ${stops.length}`}</span>
    </>
  )
}
