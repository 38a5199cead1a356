import { downloadsBeforeFirstResult, FIRST_RESULT } from '../../e2e/downloads.ts'
import { results } from '../../e2e/page.ts'
import { withPage } from './browser.ts'
import type { Row } from './figures.ts'

/** What a first visit downloads before its result, and whether the next needs the network. */
export async function firstVisit(): Promise<Row[]> {
  const sizes = await withPage({ serviceWorkers: 'block' }, downloadsBeforeFirstResult)
  const total = [...sizes.values()].reduce((sum, size) => sum + size)
  await withPage({}, async (page) => {
    await page.goto('./')
    await results(page).getByText(FIRST_RESULT).first().waitFor()
    await page.waitForFunction(() => navigator.serviceWorker.controller !== null)
    await page.context().setOffline(true)
    await page.reload()
    await results(page).getByText(FIRST_RESULT).first().waitFor()
  })
  const measured = `${(total / 1000).toFixed(0)} kB gzipped in ${sizes.size} requests; a second visit works offline`
  return [{ work: 'First result', measured, target: '250 kB' }]
}
