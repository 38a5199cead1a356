import { useCallback, useEffect, useRef, useState } from 'react'
import { placeOf } from '../../lessons/change.ts'
import type { Focus } from '../../lessons/focus.ts'
import { useFiles } from '../state/files.ts'
import { reportFault, useRun } from '../state/run.ts'
import { END, showSource, useSelection } from '../state/selection.ts'
import { goToStep } from '../steps/navigation.ts'
import { isGuideInAddress } from './open.ts'
import { learnQueries } from './remote.ts'

/** Selects what a guide speaks of in the run on screen. False when the run has no such thing. */
async function showFocus(focus: Focus): Promise<boolean> {
  const { guide } = useSelection.getState()
  const isWanted = (): boolean => guide === useSelection.getState().guide
  const { stale, diagnostics, files } = useRun.getState()
  const marked = focus.mark === undefined ? undefined : placeOf(files, focus.mark)
  useSelection.setState({ pane: focus.pane, tab: undefined, stepTab: undefined })
  if (stale) {
    const finding = diagnostics.find(({ code }) => code === focus.finding)
    showSource(marked ?? finding?.source)
    return finding !== undefined
  }
  const spot = await learnQueries.ask('spot', focus)
  if (isWanted()) await goToStep(spot?.step ?? END, marked ?? spot?.source)
  if (spot !== undefined && isWanted()) {
    useSelection.setState(({ resource }) => ({ resource: spot.resource ?? resource, field: focus.field }))
  }
  return spot !== undefined
}

/** Shows each new focus once its run is on screen. `point` shows it again. */
export function useFocus(focus: Focus): { readonly point: () => void; readonly isLost: boolean } {
  const { files, opened } = useFiles()
  const isCurrent = useRun((state) => state.files === files)
  const shown = useRef({ opened: 0, focus })
  const [lost, setLost] = useState<Focus>()
  const point = useCallback(() => {
    showFocus(focus).then((found) => setLost(found ? undefined : focus), reportFault)
  }, [focus])
  useEffect(() => {
    if (!isCurrent) return
    // A stored workspace or a shared link brings a selection of its own, which stands until the reader moves on.
    if (opened === shown.current.opened ? focus !== shown.current.focus : isGuideInAddress()) point()
    shown.current = { opened, focus }
  }, [isCurrent, opened, focus, point])
  return { point, isLost: lost === focus }
}
