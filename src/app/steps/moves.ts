import { useEffect } from 'react'
import { END, useSelection } from '../state/selection.ts'
import type { IconName } from '../ui/Icon.tsx'
import { goToStep, neighbour, useStepping } from './navigation.ts'
import type { Track } from './queries.ts'

const PLAY_INTERVAL_MS = 700

export interface Move {
  readonly icon: IconName
  readonly label: string
  /** The key outside the editor, and the one that works inside it too. */
  readonly keys: readonly string[]
  readonly to: (track: Track, step: number) => number | undefined
}

export const BACK: readonly Move[] = [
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

export const FORWARD: readonly Move[] = [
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

export function make(move: Move, track: Track): void {
  const { step } = useSelection.getState()
  const next = move.to(track, step)
  useStepping.setState({ playing: false })
  if (next !== undefined && next !== step) void goToStep(next)
}

export function useKeys(track: Track): void {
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

export function usePlaying({ stops, order }: Track, playing: boolean): void {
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
