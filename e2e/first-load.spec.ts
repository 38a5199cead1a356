import { expect } from '@playwright/test'
import { gzipSync } from 'node:zlib'
import { results, test } from './page.ts'

const BUDGET_BYTES = 250_000
const RESULT = 'cidrBlock: 10.40.0.0/16'

test('the first result is on screen after at most 250 kB gzipped, before Monaco', async ({ page, context }) => {
  const sizes = new Map<string, number>()
  const isShown = () =>
    page.evaluate((text) => document.querySelector('#result-pane')?.textContent?.includes(text), RESULT)
  await context.route('**/*', async (route) => {
    if (!route.request().isNavigationRequest() && (await isShown())) return route.continue()
    const response = await route.fetch()
    sizes.set(route.request().url().split('/').at(-1)!, gzipSync(await response.body()).length)
    await route.fulfill({ response })
  })
  await page.goto('./')
  await expect(results(page)).toContainText(RESULT)
  await context.unrouteAll({ behavior: 'ignoreErrors' })

  const total = [...sizes.values()].reduce((sum, size) => sum + size)
  const listing = [...sizes].sort((a, b) => b[1] - a[1]).join('\n')
  console.log(`First result after ${total} bytes gzipped, in ${sizes.size} requests.`)
  expect(listing).toContain('aws-ec2.json')
  expect(listing).not.toMatch(/monaco/i)
  expect(total, listing).toBeLessThanOrEqual(BUDGET_BYTES)
})
