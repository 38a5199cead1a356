import { expect, test as base, type Locator, type Page } from '@playwright/test'
import { deflateRawSync } from 'node:zlib'

/** Every test fails on a page error, a broken content security policy, or a request to another origin. */
export const test = base.extend({
  page: async ({ page, baseURL }, run) => {
    const faults: string[] = []
    // Monaco rejects with "Canceled" whenever it drops work that is no longer needed.
    page.on('pageerror', (error) => error.name !== 'Canceled' && faults.push(error.message))
    page.on('console', (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()))
    page.on('request', (request) => {
      if (!request.url().startsWith(baseURL!) && !/^(data|blob):/.test(request.url())) faults.push(request.url())
    })
    await run(page)
    expect(faults).toEqual([])
  },
})

export const srcLink = (text: string) => `./#src=${deflateRawSync(text).toString('base64url')}`

export const editor = (page: Page) => page.locator('.monaco-box .view-lines')
export const results = (page: Page) => page.locator('#result-pane')
export const inspector = (page: Page) => page.getByRole('region', { name: 'Selected step' })
export const findings = (page: Page) => page.getByRole('region', { name: 'Findings' })

/** Opens the page and waits for Monaco. */
export async function open(page: Page, address = './') {
  await page.goto(address)
  await editor(page).waitFor()
}

export async function showPane(page: Page, name: string): Promise<Locator> {
  await page.getByRole('tab', { name, exact: true }).click()
  return results(page)
}

/** Puts text in place of the active file's, through the clipboard. */
export async function paste(page: Page, text: string) {
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text)
  await editor(page).click({ position: { x: 4, y: 4 }, force: true })
  await page.keyboard.press('ControlOrMeta+A')
  await page.keyboard.press('ControlOrMeta+V')
}

/** Selects the first match in the editor with Find, so that typing replaces it. */
export async function selectText(page: Page, text: string) {
  await page.locator('.monaco-box').click({ position: { x: 80, y: 10 } })
  await page.keyboard.press('ControlOrMeta+Home')
  await page.keyboard.press('ControlOrMeta+F')
  const find = page.getByRole('textbox', { name: 'Find', exact: true })
  await find.fill(text)
  await expect(page.locator('.find-widget .matchesCount')).toHaveText(/^1 of/)
  await page.keyboard.press('Escape')
}

export const clipboard = (page: Page) => page.evaluate(() => navigator.clipboard.readText())

export const guide = (page: Page) => page.getByRole('region', { name: 'Guide' })
