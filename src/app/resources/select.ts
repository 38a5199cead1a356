import { reportFault, useRun } from '../state/run.ts'
import { showSource, useSelection } from '../state/selection.ts'
import { resourceQueries } from './remote.ts'

/** Selects a resource for all panes, and marks the line that gave it its kind. */
export function selectResource(resource: string): void {
  useSelection.setState({ resource, field: undefined })
  if (useRun.getState().stale) return
  resourceQueries.ask('source', { step: useSelection.getState().step, resource, path: ['kind'] }).then((range) => {
    if (useSelection.getState().resource === resource) showSource(range)
  }, reportFault)
}
