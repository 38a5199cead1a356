import { expect } from '@playwright/test'
import { editor, findings, open, paste, results, test } from './page.ts'
import { composition, PATCHES, stream, XR } from './workspaces.ts'

test('a paste over the example leaves nothing of it in the way, and undo brings it all back', async ({ page }) => {
  await open(page)
  await paste(page, stream(composition(PATCHES), XR))
  await expect(results(page)).toContainText('before-orders')
  await expect(page.getByRole('listbox', { name: 'Resource', exact: true })).not.toContainText('Network')
  await expect(page.getByRole('button', { name: 'Workspace: Untitled' })).toBeVisible()
  await page.keyboard.press('ControlOrMeta+Z')
  await expect(results(page)).toContainText('10.40.0.0/16')
})

test('a new workspace takes a paste at once, and a Composition alone gets an XR that one key takes back', async ({
  page,
}) => {
  await open(page)
  await page.getByRole('button', { name: 'New', exact: true }).click()
  await expect(page.getByRole('textbox', { name: 'input.yaml' })).toBeFocused()
  await page.evaluate((text) => navigator.clipboard.writeText(text), composition(PATCHES))
  await page.keyboard.press('ControlOrMeta+V')
  const generate = results(page).getByRole('button', { name: /^Generate an example/ })
  await expect(generate).toBeVisible()
  await expect(page.getByRole('button', { name: 'settled' })).toBeHidden()
  await generate.click()
  await expect(editor(page)).toContainText('name: example')
  await expect(results(page)).toContainText('forProvider')
  await page.keyboard.press('ControlOrMeta+Z')
  await expect(findings(page)).toContainText('There is no XR')
  await expect(page.getByRole('tab', { name: 'xr.yaml' })).toBeHidden()
  await page.goBack()
  await expect(results(page)).toContainText('10.40.0.0/16')
})

test('choosing a resource shows where it was written', async ({ page }) => {
  await open(page)
  await results(page)
    .getByRole('option', { name: /^lab Network/ })
    .click()
  await expect(page.getByRole('tab', { name: 'xr.yaml' })).toHaveAttribute('aria-selected', 'true')
  await page.keyboard.press('End')
  await expect(editor(page)).toContainText('kind: Subnet')
  await expect(page.locator('.marked-line')).toHaveCount(1)
})
