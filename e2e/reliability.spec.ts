import { expect } from '@playwright/test'
import { editor, open, results, selectText, showPane, srcLink, test } from './page.ts'
import { composition, PATCHES, stream, XR } from './workspaces.ts'

const LINK = srcLink(stream(composition(PATCHES), XR))

test('a crashed worker restarts', async ({ page }) => {
  await open(page, LINK)
  const engine = () => page.workers().find((worker) => worker.url().includes('engine.worker'))!
  const first = engine()
  // Reported to the page as a crash is, without being an error of the page.
  await first.evaluate(() => setTimeout(() => reportError(Object.assign(new Error('crash'), { name: 'Canceled' }))))
  await expect.poll(() => engine() !== undefined && engine() !== first).toBe(true)
  await selectText(page, 'before')
  await page.keyboard.type('after')
  await expect(results(page)).toContainText('owner: after-orders')
})

test('a stuck worker gives way to the next edit', async ({ page }) => {
  await open(page, LINK)
  const engine = page.workers().find((worker) => worker.url().includes('engine.worker'))!
  await engine.evaluate(() => void (self.onmessage = null))
  await selectText(page, 'before')
  await page.keyboard.type('a')
  await expect(page.getByRole('progressbar', { name: 'Running' })).toBeAttached()
  await expect(async () => {
    await page.keyboard.type('a')
    await expect(results(page)).toContainText(/owner: a+-orders/, { timeout: 3000 })
  }).toPass()
})

test('a pack that failed to load can be tried again', async ({ page, context }) => {
  await context.route('**/catalog/aws-s3.json', (route) => route.abort(), { times: 99 })
  await open(page, LINK)
  await expect(page.getByRole('alert').filter({ hasText: 'aws-s3' })).toBeVisible()
  await context.unrouteAll()
  await page.getByRole('button', { name: 'Try again' }).click()
  await expect(await showPane(page, 'Terraform')).toContainText('aws_s3_bucket')
})

test('typed text survives a chunk that failed to load', async ({ page, context }) => {
  await context.route('**/MonacoEditor-*.js', (route) => route.fulfill({ status: 404 }))
  await page.goto(LINK)
  await expect(page.getByRole('alert')).toContainText('The full editor could not be shown')
  await page
    .getByRole('textbox', { name: 'input.yaml' })
    .fill(stream(composition(PATCHES.replace('before', 'plain')), XR))
  await expect(results(page)).toContainText('owner: plain-orders')
  await context.unrouteAll()
  await page.getByRole('button', { name: 'Reload' }).click()
  await expect(editor(page)).toContainText('plain-%s')
})

test.describe('with the service worker', () => {
  test.use({ serviceWorkers: 'allow' })

  async function openStored(page) {
    await open(page)
    await page.waitForFunction(() => navigator.serviceWorker.controller !== null)
  }

  test('a second visit works offline', async ({ page, context }) => {
    await openStored(page)
    await context.setOffline(true)
    await page.reload()
    await expect(editor(page)).toContainText('applied "10.40.0.0/16"')
    await expect(await showPane(page, 'Terraform')).toContainText('aws_vpc')
  })

  test('an open tab keeps working when a deploy has removed its files', async ({ page, context }) => {
    await openStored(page)
    await context.route('**/assets/*', (route) => route.fulfill({ status: 404 }))
    await expect(await showPane(page, 'Reconcile')).toContainText('settled')
  })
})
