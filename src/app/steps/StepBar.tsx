import { useMemo, type ReactNode } from 'react'
import type { Stride } from '../../explain/stops.ts'
import { useFiles } from '../state/files.ts'
import { useRun } from '../state/run.ts'
import { END, useSelection } from '../state/selection.ts'
import { IconButton } from '../ui/Icon.tsx'
import { useQuery } from '../worker/remote.ts'
import { BACK, FORWARD, make, useKeys, usePlaying, type Move } from './moves.ts'
import { goToStep, stepQueries, useStepping } from './navigation.ts'
import type { Track } from './queries.ts'
import './steps.css'

const NO_TRACK: Track = { stops: new Uint32Array(), rounds: new Uint32Array(), order: new Uint32Array() }

const STRIDE_NAMES: Readonly<Record<Stride, string>> = {
  round: 'By round',
  resource: 'By resource',
  patch: 'By patch',
  transform: 'Every step',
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
      <Progress />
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

/** Shows, after a moment, while the results are behind the text. */
function Progress(): ReactNode {
  const files = useFiles((state) => state.files)
  const behind = useRun((state) => state.files !== files && state.fault === undefined)
  return behind && <div className="progress" role="progressbar" aria-label="Running" />
}
