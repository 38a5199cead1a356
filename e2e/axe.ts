import { AxeBuilder } from '@axe-core/playwright'
import { expect, type Page } from '@playwright/test'

/** Checks what is on screen, and then its contrast in the dark theme. `view` names it, for the failure's message. */
export async function expectNoViolation(page: Page, view: string) {
  await check(page, view)
  await showTheme(page, 'dark')
  await check(page, `${view}, dark`, ['color-contrast'])
  await showTheme(page, 'light')
}

async function showTheme(page: Page, colorScheme: 'light' | 'dark') {
  await page.emulateMedia({ colorScheme })
  await expect(page.locator('html')).toHaveAttribute('data-theme', colorScheme)
}

async function check(page: Page, view: string, runOnly?: string[]) {
  // The page has no frames, so axe needs no second page to join their results in.
  const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ['violations'], runOnly })
  const { violations } = await axe.analyze()
  const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html, any }) => [id, html, any[0]?.message]))
  expect.soft(found, view).toEqual([])
}
