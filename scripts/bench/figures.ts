/** One line of the table in docs/performance.md. */
export interface Row {
  readonly work: string
  readonly measured: string
  readonly target?: string
}

export function percentile(values: readonly number[], percent: number): number {
  return values.toSorted((a, b) => a - b)[Math.min(Math.floor((values.length * percent) / 100), values.length - 1)]!
}

export const median = (values: readonly number[]): number => percentile(values, 50)

export const ms = (time: number): string => `${time.toFixed(time < 10 ? 1 : 0)} ms`
export const times = (ratio: number): string => `${ratio.toFixed(1)}×`
export const megabytes = (bytes: number): string => `${(bytes / 1e6).toFixed(1)} MB`

export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now()
  await work()
  return performance.now() - start
}
