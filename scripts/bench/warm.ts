import { pathToFileURL } from 'node:url'
import { parseAllDocuments } from 'yaml'
import type * as Library from '../../src/index.ts'
import { unseen, type Case } from './cases.ts'
import { median, ms, percentile, timed, times, type Row } from './figures.ts'

const WARM_UP_CALLS = 500
const SAMPLES = 3

type Timings = Record<'parse' | 'render' | 'simulate', number[]>

/** The built library against `yaml` alone, taking turns on each composition. */
export async function warm(cases: readonly Case[]): Promise<Row[]> {
  const { render, simulate } = (await import(pathToFileURL('dist/lib/index.js').href)) as typeof Library
  const parse = (files: readonly Library.File[]): unknown =>
    files.map(({ text }) => parseAllDocuments(text).map((document): unknown => document.toJS()))

  const all = cases.map((each): Case & Timings => ({ ...each, parse: [], render: [], simulate: [] }))
  for (let pass = 0; pass < Math.ceil(WARM_UP_CALLS / cases.length) + SAMPLES; pass++) {
    for (const each of all) {
      for (const [name, work] of [
        ['parse', parse],
        ['render', render],
        ['simulate', simulate],
      ] as const) {
        const files = unseen(each.files)
        each[name] = [...each[name], await timed(() => work(files))].slice(-SAMPLES)
      }
    }
  }

  function row(work: string, name: keyof Timings, target: string, style?: Case['style']): Row[] {
    const chosen = all.filter((each) => (style ?? each.style) === each.style)
    if (chosen.length === 0) return []
    const ratios = chosen.map((each) => median(each[name]) / median(each.parse))
    const time = median(chosen.map((each) => median(each[name])))
    const measured = `${times(median(ratios))} the parse (${ms(time)}); 95th percentile ${times(percentile(ratios, 95))}`
    return [{ work: `${work}, median of ${chosen.length}`, measured, target }]
  }
  return [
    ...row('Warm `render`, patches', 'render', '2×', 'patches'),
    ...row('Warm `render`, Go templates', 'render', '2×', 'templates'),
    ...row('`simulate` to a verdict', 'simulate', '10×'),
  ]
}
