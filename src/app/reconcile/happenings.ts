import type { Happening } from '../../explain/grid.ts'
import type { Tone } from '../ui/Badge.tsx'

interface Look {
  readonly word: string
  readonly tone: Tone
  readonly meaning: string
}

export const LOOKS: Readonly<Record<Happening, Look>> = {
  applied: { word: 'applied', tone: 'plain', meaning: 'Written to the cluster' },
  composed: { word: 'composed', tone: 'plain', meaning: 'The XR or its resources changed' },
  changed: { word: 'changed', tone: 'plain', meaning: 'The object changed' },
  held: { word: 'held', tone: 'wait', meaning: 'The Composition holds it back' },
  removed: { word: 'removed', tone: 'bad', meaning: 'Gone from the cluster' },
  created: { word: '+ create', tone: 'good', meaning: 'Created in the cloud' },
  updated: { word: '~ update', tone: 'note', meaning: 'Updated in the cloud' },
  deleted: { word: '− delete', tone: 'bad', meaning: 'Deleted in the cloud' },
  orphaned: { word: 'orphaned', tone: 'wait', meaning: 'Removed from the cluster and left in the cloud' },
  released: { word: 'released', tone: 'plain', meaning: 'Its finalizer was removed' },
  'late-initialized': {
    word: 'late init',
    tone: 'note',
    meaning: 'Observed values were saved in its spec or annotations',
  },
  observed: { word: 'observed', tone: 'plain', meaning: 'Its status took in what the cloud holds' },
  drifted: { word: 'drifted', tone: 'wait', meaning: 'The cloud differs from the spec, and is left so' },
  waiting: { word: 'waiting', tone: 'wait', meaning: 'It waits for a reference or an operation' },
  paused: { word: 'paused', tone: 'wait', meaning: 'Reconciling is paused' },
  failed: { word: 'failed', tone: 'bad', meaning: 'It ended in an error' },
  'not-run': { word: 'not run', tone: 'note', meaning: 'A function could not be run here' },
  quiet: { word: '·', tone: 'plain', meaning: 'Nothing changed' },
}
