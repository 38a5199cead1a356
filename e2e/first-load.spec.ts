import { expect } from '@playwright/test'
import { gzipSync } from 'node:zlib'
import { results, test } from './page.ts'

const BUDGET_BYTES = 250_000

test('the first result needs at most 250 kB gzipped, and no Monaco', async ({ page, context }) => {
  const sizes = new Map<string, number>()
  await context.route('**/*', async (route) => {
    const url = route.request().url()
    // Held back for good, so the result cannot have waited for it.
    if (/monaco/i.test(url)) return
    const response = await route.fetch()
    sizes.set(url, gzipSync(await response.body()).length)
    await route.fulfill({ response })
  })
  await page.goto('./')
  await expect(results(page)).toContainText('cidrBlock: 10.40.0.0/16')
  await expect(page.getByRole('textbox', { name: 'composition.yaml' })).toHaveValue(/kind: Composition/)

  const total = [...sizes.values()].reduce((sum, size) => sum + size)
  const largest = [...sizes].sort((a, b) => b[1] - a[1]).map(([url, size]) => `${size} ${url.split('/').at(-1)}`)
  console.log(`First result after ${total} bytes gzipped, in ${sizes.size} requests.`)
  expect([...sizes.keys()]).toContainEqual(expect.stringContaining('catalog/aws-ec2.json'))
  expect(total, largest.join('\n')).toBeLessThanOrEqual(BUDGET_BYTES)
  await context.unrouteAll({ behavior: 'ignoreErrors' })
})
