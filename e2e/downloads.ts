import type { Page } from '@playwright/test'
import { gzipSync } from 'node:zlib'
import { results } from './page.ts'

export const FIRST_RESULT = 'cidrBlock: 10.40.0.0/16'

/** Opens the page, and gives the gzipped size of each file that it asked for before it showed a result. */
export async function downloadsBeforeFirstResult(page: Page): Promise<Map<string, number>> {
  const sizes = new Map<string, number>()
  const isShown = () =>
    page.evaluate((text) => document.querySelector('#result-pane')?.textContent?.includes(text), FIRST_RESULT)
  await page.context().route('**/*', async (route) => {
    if (!route.request().isNavigationRequest() && (await isShown())) return route.continue()
    const response = await route.fetch()
    sizes.set(route.request().url().split('/').at(-1)!, gzipSync(await response.body()).length)
    await route.fulfill({ response })
  })
  await page.goto('./')
  await results(page).getByText(FIRST_RESULT).first().waitFor()
  await page.context().unrouteAll({ behavior: 'ignoreErrors' })
  return sizes
}
