export type RegexpModule = typeof import('./regexp.ts')

/** Go's `regexp`. It is large, so code that the first result needs reaches it only through here. */
export function loadRegexp(): Promise<RegexpModule> {
  return import('./regexp.ts')
}
