import { expect } from '@playwright/test'
import { downloadsBeforeFirstResult } from './downloads.ts'
import { test } from './page.ts'

const BUDGET_BYTES = 250_000

test('the first result is on screen after at most 250 kB gzipped, before Monaco', async ({ page }) => {
  const sizes = await downloadsBeforeFirstResult(page)
  const total = [...sizes.values()].reduce((sum, size) => sum + size)
  const listing = [...sizes].sort((a, b) => b[1] - a[1]).join('\n')
  console.log(`First result after ${total} bytes gzipped, in ${sizes.size} requests.`)
  expect(listing).toContain('aws-ec2.json')
  expect(listing).not.toMatch(/monaco/i)
  expect(total, listing).toBeLessThanOrEqual(BUDGET_BYTES)
})
