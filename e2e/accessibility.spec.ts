import { expect, type Page } from '@playwright/test'
import { expectNoViolation } from './axe.ts'
import { findings, inspector, open, results, showPane, srcLink, test } from './page.ts'
import { composition, PATCHES, stream, XR } from './workspaces.ts'

const MISSPELT = srcLink(stream(composition(PATCHES.replace('spec.region', 'spec.regoin')), XR))

async function expectCleanDialog(page: Page, view: string) {
  await page.getByRole('dialog').waitFor()
  await expectNoViolation(page, view)
  await page.keyboard.press('Escape')
}

test('no pane has an axe violation', async ({ page }) => {
  await open(page)
  await page.locator('.verdict').first().click()
  await expect(inspector(page).getByRole('tab', { name: 'Request' })).toBeVisible()
  for (const name of await page.getByRole('tablist', { name: 'Result panes' }).getByRole('tab').allInnerTexts()) {
    await showPane(page, name)
    await results(page).getByRole('button').first().waitFor()
    await expectNoViolation(page, name)
  }
})

test('no finding, menu or dialog has an axe violation', async ({ page }) => {
  await open(page, MISSPELT)
  await findings(page).getByTitle('What this finding means').first().click()
  await expectCleanDialog(page, 'the manual')
  await showPane(page, 'Reconcile')
  await page.getByRole('button', { name: 'Scenario…' }).click()
  await expectCleanDialog(page, 'the Scenario')
  await page.getByRole('button', { name: 'Add event' }).click()
  await expectNoViolation(page, 'a menu')
  await page.getByRole('menuitem', { name: 'Apply an object…' }).click()
  await expectCleanDialog(page, 'an event')
})

test('on a phone, a link fits the screen and has no axe violation', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 800 })
  await page.goto(MISSPELT)
  await expect(results(page)).toContainText('before-orders')
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390)
  await expectNoViolation(page, 'results')
})

test('the keyboard gets past the editor in both directions, and back in', async ({ page }) => {
  await open(page)
  const text = page.getByRole('textbox', { name: 'composition.yaml' })
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key)
  }
  await page.getByRole('button', { name: 'Remove composition.yaml' }).focus()
  await press('Tab', 'Escape', 'Tab')
  await expect(page.getByRole('separator', { name: 'Height of the editor' })).toBeFocused()
  await press('Shift+Tab', 'Escape', 'Enter')
  await expect(text).toBeFocused()
  await press('Escape', 'Shift+Tab')
  await expect(page.getByRole('button', { name: 'Remove composition.yaml' })).toBeFocused()
})
