import { expect, type Page } from '@playwright/test'
import { readFileSync } from 'node:fs'
import { writeLink } from '../src/share/link.ts'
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

const BOTH = stream(XR, composition(PATCHES))
const SECRET =
  'apiVersion: v1\nkind: Secret\nmetadata: {name: db, namespace: shop}\nstringData: {login: hunter2-long}\n'

const fixture = (name: string) => readFileSync(`src/share/fixtures/${name}`, 'utf8')
const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true })
const tab = (page: Page, name: string) => page.getByRole('tab', { name, exact: true })
const notices = (page: Page) => page.locator('.notices')
const workspaces = (page: Page) => page.locator('.workspace-name strong')

async function choose(page: Page, item: string) {
  await button(page, 'More ways to share').click()
  await page.getByRole('menuitem', { name: item }).click()
}

async function retype(page: Page, old: string, typed: string) {
  await selectText(page, old)
  await page.keyboard.type(typed)
  await expect(results(page)).toContainText(typed)
}

test('a link opens in a clean context at its step, pane and tab', async ({ page, browser }) => {
  await open(page, srcLink(BOTH))
  await (await showPane(page, 'Reconcile')).getByRole('button', { name: /^bucket, Round 2/i }).click()
  await showPane(page, 'Terraform')
  await tab(page, 'State').click()
  await expect(results(page)).toContainText('"arn"')
  const [step, shown] = [await inspector(page).innerText(), await results(page).innerText()]
  await button(page, 'Share').click()
  await expect(notices(page)).toHaveText('Link copied.')

  const clean = await browser.newContext({ viewport: page.viewportSize() })
  const other = await clean.newPage()
  await open(other, await clipboard(page))
  await expect(tab(other, 'State')).toHaveAttribute('aria-selected', 'true')
  await expect(inspector(other)).toHaveText(step, { useInnerText: true })
  await expect(results(other)).toHaveText(shown, { useInnerText: true })
  await expect(notices(other)).toBeEmpty()

  await tab(page, 'Why').click()
  const link = await clipboard(page)
  await button(page, 'Share').click()
  await expect.poll(() => clipboard(page)).not.toBe(link)
  await other.goto(await clipboard(page))
  await expect(tab(other, 'Why')).toHaveAttribute('aria-selected', 'true')
  await clean.close()
})

test('a link says what is wrong with it, and leaves the recipient’s work alone', async ({ page }) => {
  await open(page, srcLink(BOTH))
  await retype(page, 'before', 'mine')
  const snapshot = { name: 'Theirs', files: [{ name: 'a.yaml', text: BOTH }], view: {} }
  const link = writeLink(snapshot, { engine: '0.0.1', digest: 'other', verdict: 'looping' })
  await page.goto(`./#${link}`)
  await expect(notices(page)).toContainText('the verdict was “looping” and is now “settled”')
  await retype(page, 'before', 'theirs')

  await page.goto(`./#${link.slice(0, -30)}`)
  await expect(notices(page)).toContainText('All was recovered but the end of a.yaml.')
  await button(page, /^Workspace:/).click()
  await button(page, /^Shared link/).click()
  await expect(results(page)).toContainText('mine-orders')
})

test('an issue’s Markdown and an exported zip restore the workspace', async ({ page }) => {
  await open(page, `./#${fixture('link-v1.txt').split('#')[1]}`)
  await choose(page, 'Copy as issue')
  await expect(notices(page)).toContainText('Markdown copied.')
  const markdown = await clipboard(page)
  expect(markdown).toMatch(/\*\*failing\*\*.*needs-replacement.*#v1=.*<details>/s)
  const downloading = page.waitForEvent('download')
  await choose(page, 'Export zip')
  const zip = { name: 'a.zip', mimeType: 'application/zip', buffer: readFileSync(await (await downloading).path()) }
  await expect(notices(page)).toContainText('Exported round 2.')

  const files = page.getByRole('tablist', { name: 'Files' }).getByRole('tab')
  for (const restore of [() => paste(page, markdown), () => page.locator('.file-bar input').setInputFiles(zip)]) {
    await button(page, 'New').click()
    await expect(files).toHaveText(['input.yaml'])
    await restore()
    await expect(files).toHaveText(['xr.yaml', 'apis/composition.yaml', 'scenario.yaml'])
    await expect(findings(page)).toContainText('needs-replacement')
  }

  await paste(page, `# ${'long '.repeat(14_000)}`)
  await choose(page, 'Copy as issue')
  await expect(notices(page)).toContainText('too long for a GitHub comment')
})

test('shrink keeps the chosen finding, in a new workspace', async ({ page }) => {
  await open(page, srcLink(BOTH.replace('before-%s', 'before-%d')))
  const message = await findings(page).locator('.finding-message').first().innerText()
  await choose(page, 'Shrink')
  await expectNoViolation(page, 'the choice of a symptom')
  await button(page, 'Shrink').click()
  await expect(page.getByRole('dialog')).toContainText('Done.')
  await expectNoViolation(page, 'a shrunk workspace')
  await button(page, 'Open as a new workspace').click()
  await expect(button(page, 'Workspace: Shared link (shrunk)')).toBeVisible()
  await expect(findings(page).locator('.finding-message').first()).toHaveText(message, { useInnerText: true })
  await expect(editor(page)).toContainText('before-%d')
})

test('a Secret is not copied unasked, and is redacted', async ({ page }) => {
  await open(page, srcLink(stream(SECRET, BOTH)))
  await button(page, 'Share').click()
  await expect(page.getByRole('dialog', { name: 'This link would hold secrets' })).toContainText('input.yaml:4')
  await button(page, 'Redact…').click()
  await page.getByRole('textbox', { name: 'Also replace these words' }).pressSequentially('orders')
  await expect(page.getByRole('group', { name: 'Preview' })).toContainText('name: word1')
  await expect(page.getByRole('dialog')).toContainText('It still reproduces')
  await expectNoViolation(page, 'the redaction')
  await button(page, 'Open as a new workspace').click()
  await expect(editor(page)).toContainText('login: redacted-1')
  await expect(results(page)).toContainText('before-word1')
  await button(page, 'Share').click()
  await expect(notices(page)).toContainText('Link copied.')
})

test('two tabs keep each its own work', async ({ page, context }) => {
  await open(page, srcLink(BOTH))
  await retype(page, 'before', 'first')
  await expect.poll(() => page.evaluate(() => JSON.stringify(localStorage))).toContain('first-%s')
  const second = await context.newPage()
  await open(second)
  await retype(second, 'first', 'second')
  await expect(notices(second)).toContainText('saved as “Shared link 2”')
  for (const [each, text] of [
    [page, 'first-orders'],
    [second, 'second-orders'],
  ] as const) {
    await each.reload()
    await expect(results(each)).toContainText(text)
  }
})

test('workspaces are renamed, duplicated, deleted and brought back', async ({ page }) => {
  await open(page, srcLink(BOTH))
  await button(page, /^Workspace:/).click()
  await button(page, 'Rename Shared link').click()
  await page.keyboard.type('Inbox\n')
  await button(page, 'Duplicate Inbox').click()
  await expect(workspaces(page)).toHaveText(['Inbox (copy)', 'Inbox'])
  await button(page, 'Delete Inbox (copy)').click()
  await expect(workspaces(page)).toHaveText(['Inbox'])
  await expectNoViolation(page, 'the list of workspaces')
  await button(page, 'Undo').click()
  await page.reload()
  await button(page, 'Workspace: Inbox').click()
  await expect(workspaces(page)).toHaveText(['Inbox (copy)', 'Inbox'])
})

test('a notice can be answered while a dialog is open, and outlives it', async ({ page }) => {
  await open(page, srcLink(BOTH))
  await page.evaluate(() => (navigator.clipboard.writeText = () => Promise.reject(new Error('refused'))))
  const notice = page.getByText('The browser did not allow copying.')
  await button(page, 'Share').click()
  await button(page, /^Workspace:/).click()
  await expect(page.getByRole('dialog')).toContainText('did not allow copying')
  await page.keyboard.press('Escape')
  await expect(page.getByRole('dialog')).toBeHidden()
  await expect(notice).toBeVisible()
  await button(page, /^Workspace:/).click()
  await page.getByRole('dialog').getByRole('button', { name: 'Dismiss' }).click()
  await expect(notice).toBeHidden()
  await expect(page.getByRole('dialog')).toBeVisible()
})

test('with storage blocked, the user is warned and the tab keeps the work', async ({ page }) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, 'localStorage', {
      get() {
        throw new DOMException('Access is denied.', 'SecurityError')
      },
    }),
  )
  await open(page, srcLink(BOTH))
  await retype(page, 'before', 'mine')
  await expect(notices(page)).toContainText('storage is full or blocked')
  await button(page, 'New').click()
  await button(page, /^Workspace:/).click()
  await button(page, /^Shared link/).click()
  await expect(results(page)).toContainText('mine-orders')
})
