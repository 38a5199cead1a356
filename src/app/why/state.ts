import { create } from 'zustand'
import { useSelection } from '../state/selection.ts'
import type { Question } from './queries.ts'

interface DetailsState {
  readonly tab: string
  /** The tab to go back to once the field that opened Why is no longer selected. */
  readonly before: string | undefined
  /** The question stays while the user follows the links of its answer, which move the selection. */
  readonly pinned: Question | undefined
  readonly following: boolean
}

export const useDetails = create<DetailsState>(() => ({
  tab: 'step',
  before: undefined,
  pinned: undefined,
  following: false,
}))

/** Asks why a resource is not Ready, and what it lacks. */
export function askAbout(resource: string): void {
  useSelection.setState({ resource, field: undefined })
  useDetails.setState({ tab: 'why', before: undefined, pinned: undefined })
}

useSelection.subscribe(({ field, anchor, resource }, previous) => {
  const { tab, before, following } = useDetails.getState()
  if (following || (field === previous.field && anchor === previous.anchor && resource === previous.resource)) return
  if (field === undefined) useDetails.setState({ tab: before ?? tab, before: undefined, pinned: undefined })
  else useDetails.setState({ tab: 'why', before: before ?? tab, pinned: undefined })
})
