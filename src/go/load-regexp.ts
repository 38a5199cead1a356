import { loadOnce } from './load-once.ts'

export type RegexpModule = typeof import('./regexp.ts')

const regexpModule = (): Promise<RegexpModule> => import('./regexp.ts')

/** Go's `regexp`. It is large, so code that the first result needs reaches it only through here. */
export function loadRegexp(): Promise<RegexpModule> {
  return loadOnce(regexpModule)
}
