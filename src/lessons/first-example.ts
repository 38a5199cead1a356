import type { Snapshot } from '../share/snapshot.ts'
import composition from './examples/network/composition.yaml?raw'
import xr from './examples/network/xr.yaml?raw'
import xrd from './examples/network/xrd.yaml?raw'

/** What a first visit shows. It is part of the page's first load, unlike the other examples. */
export const FIRST_EXAMPLE: Snapshot = {
  name: 'Network example',
  files: [
    { name: 'composition.yaml', text: composition },
    { name: 'xr.yaml', text: xr },
    { name: 'xrd.yaml', text: xrd },
  ],
  view: {},
}
