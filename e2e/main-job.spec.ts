import { expect } from '@playwright/test'
import { expectNoViolation } from './axe.ts'
import {
  clipboard,
  editor,
  findings,
  inspector,
  open,
  paste,
  results,
  selectText,
  showPane,
  srcLink,
  test,
} from './page.ts'
import { composition, PATCHES, stream, XR } from './workspaces.ts'

const COMPOSITION = composition(PATCHES)
const BOTH = stream(COMPOSITION, XR)

test('a first visit shows the network, whose subnet waited for its VPC', async ({ page }) => {
  await open(page)
  await expect(results(page)).toContainText('cidrBlock: 10.40.0.0/16')
  await expect(results(page).getByRole('option', { name: /^subnet Subnet/ })).toHaveText(/ReadySynced$/)
  await expect(editor(page)).toContainText('applied "10.40.0.0/16"')
  const pane = await showPane(page, 'Reconcile')
  await expect(pane).toContainText('settled')
  await pane.getByRole('button', { name: /^subnet, Round 1: held/i }).click()
  await expect(editor(page)).toContainText('waiting')
})

test('what the panes show of an edit comes with its run', async ({ page }) => {
  await open(page, srcLink(BOTH))
  await expect(editor(page)).toContainText('applied "before-orders"')
  await selectText(page, 'before')
  await page.evaluate(() => {
    const post = Reflect.get(Worker.prototype, 'postMessage')
    Worker.prototype.postMessage = function (message) {
      if (['resources', 'notes'].includes(message.question?.name)) return
      Reflect.apply(post, this, [message])
    }
  })
  await page.keyboard.type('7')
  await expect(results(page)).toContainText('owner: 7-orders')
  await expect(editor(page)).toContainText('applied "7-orders"')
})

test('paste, edit, step back and share', async ({ page, browser }) => {
  await open(page)
  await page.getByRole('button', { name: 'New', exact: true }).click()
  await paste(page, BOTH)
  await expect(results(page)).toContainText('owner: before-orders')

  await selectText(page, 'before')
  await page.keyboard.type('after')
  await expect(results(page)).toContainText('owner: after-orders')
  await expect(editor(page)).toContainText('applied "after-orders"')
  await expect(await showPane(page, 'Terraform')).toContainText('"owner": "after-orders"')
  await (await showPane(page, 'Reconcile')).getByRole('button', { name: /^bucket, Round 1/i }).click()
  await expect(inspector(page)).toContainText('after-orders')

  await showPane(page, 'Resources')
  await page.getByLabel('Step size').selectOption('transform')
  await page.getByRole('button', { name: 'Previous step' }).click()
  await expect(async () => {
    await page.keyboard.press('ArrowLeft')
    await expect(inspector(page)).toContainText('Input"orders" stringOutput"after-orders" string', { timeout: 300 })
  }).toPass({ intervals: [0] })
  await expect(page.locator('.marked-line')).toHaveCount(2)
  await page.keyboard.press('ArrowRight')
  await expect(inspector(page)).toContainText('Readmetadata.name of Inbox orders: "orders"')
  await expect(inspector(page).locator('[data-mark=added]').last()).toContainText('owner: after-orders')

  await page.getByRole('button', { name: 'Share', exact: true }).click()
  await expect(page.getByText('Link copied.')).toBeVisible()
  const clean = await browser.newContext()
  const other = await clean.newPage()
  await open(other, await clipboard(page))
  await expect(editor(other)).toContainText('fmt: after-%s')
  await expect(inspector(other)).toContainText('Readmetadata.name of Inbox orders: "orders"')
  await clean.close()
})

test('broken text keeps the last good result, and is marked at its line', async ({ page }) => {
  await open(page, srcLink(BOTH))
  await selectText(page, 'spec.region')
  await page.keyboard.type('a: b')
  await expect(page.getByText(/^Stale/)).toBeVisible()
  await expect(results(page)).toContainText('owner: before-orders')
  await expect(findings(page)).toContainText('input.yaml:17')
  await expect(page.locator('.squiggly-error')).toHaveCount(1)
  await expectNoViolation(page, 'a stale result')

  for (let count = 0; count < 4; count++) await page.keyboard.press('Backspace')
  await page.keyboard.type('spec.regoin')
  await expect(page.getByText(/^Stale/)).toBeHidden()
  await expect(editor(page)).toContainText(/skipped.*spec\.region/)
})

test('a reload loses nothing, and each workspace is kept', async ({ page }) => {
  await open(page, srcLink(BOTH))
  await selectText(page, 'before')
  await page.keyboard.type('kept')
  await page.reload()
  await expect(results(page)).toContainText('owner: kept-orders')

  await page.goto('./#example=network')
  await expect(results(page)).toContainText('cidrBlock: 10.40.0.0/16')
  await page.goto('./')
  await expect(results(page)).toContainText('owner: kept-orders')
})

test('dropped files open in any order, whatever their line endings', async ({ page }) => {
  await open(page)
  const dataTransfer = await page.evaluateHandle(
    (texts) => {
      const transfer = new DataTransfer()
      texts.forEach((text, index) => transfer.items.add(new File([text], `${index}.yaml`)))
      return transfer
    },
    [`\uFEFF${XR}`, COMPOSITION.replaceAll('\n', '\r\n')],
  )
  await editor(page).dispatchEvent('drop', { dataTransfer })
  await expect(results(page)).toContainText('owner: before-orders')
  await page.getByRole('tab', { name: '1.yaml' }).click()
  await expect(editor(page).locator('.view-line', { hasText: 'metadata.name' })).toContainText(
    'applied "before-orders"',
  )
})
