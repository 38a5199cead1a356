import { expect, type Page } from '@playwright/test'
import { editor, inspector, open, results, selectText, srcLink, test } from './page.ts'
import { composition, PATCHES, stream, template, XR } from './workspaces.ts'

const suggestion = (page: Page, name: RegExp) =>
  page.locator('.suggest-widget .monaco-list-row.focused', { hasText: name })
const hover = (page: Page) => page.locator('.monaco-hover:not(.hidden)')

/** Types until a suggestion is the chosen one, and takes it. */
async function take(page: Page, typed: string, name: RegExp) {
  await page.keyboard.type(typed)
  await expect(suggestion(page, name)).toBeVisible()
  await page.keyboard.press('Tab')
}

async function showHover(page: Page, text: string) {
  await selectText(page, text)
  await page.keyboard.press('ArrowLeft')
  await page.keyboard.press('ControlOrMeta+K')
  await page.keyboard.press('ControlOrMeta+I')
}

test('a patch is written from completions alone', async ({ page }) => {
  const xr = XR.replace('namespace: shop', 'namespace: shop, labels: {example.org/tier: gold}')
  await open(page, srcLink(stream(composition(`${PATCHES}        - BLANK\n`), xr)))
  await selectText(page, 'BLANK')
  await take(page, 'fromF', /^fromFieldPath/)
  await take(page, 'meta', /^metadata/)
  await take(page, '.lab', /^labels/)
  await take(page, '.ex', /^example\.org\/tier.*"gold"/)
  await page.keyboard.press('Enter')
  await take(page, '  toF', /^toFieldPath/)
  await take(page, 'sp', /^spec/)
  await take(page, '.forP', /^forProvider/)
  await take(page, '.tags', /^tags/)
  await page.keyboard.type('.tier')
  await expect(editor(page)).toContainText('- fromFieldPath: metadata.labels[example.org/tier]')
  await expect(results(page)).toContainText('tier: gold')
})

test('a template completes fields and functions, and shows their signatures', async ({ page }) => {
  const spec = template('{{ $xr := getCompositeResource . }}{{ BLANK }}')
  await open(page, srcLink(stream(composition(spec), XR)))
  await selectText(page, 'BLANK')
  await take(page, '$x', /^\$xr/)
  await take(page, '.sp', /^spec/)
  await take(page, '.', /^region.*"eu-west-1"/)
  await take(page, ' | trimPre', /^trimPrefix/)
  await page.keyboard.type(' ')
  await expect(page.locator('.parameter-hints-widget .parameter.active')).toHaveText('prefix string')
  await page.keyboard.type('"eu-"')
  await expect(results(page)).toContainText('where: west-1')
})

test('hover explains a field, and shows a value as text', async ({ page }) => {
  await open(page, srcLink(stream(composition(PATCHES), XR.replace('eu-west-1', '"**[a](b)** <i>"'))))
  await showHover(page, 'transforms')
  await expect(hover(page)).toContainText('each taking the output of the one before')
  await showHover(page, 'region')
  await expect(hover(page)).toContainText('Now "**[a](b)** <i>"')
})

test('a misspelt field is marked where no run reaches it, and a quick fix mends it', async ({ page }) => {
  await open(page, srcLink(composition(PATCHES.replace('transforms', 'transfroms'))))
  await expect(page.locator('.squiggly-warning')).toBeVisible()
  await selectText(page, 'transfroms')
  await page.keyboard.press('ControlOrMeta+.')
  await expect(page.locator('.action-widget').first()).toContainText('Rename to transforms')
  await page.keyboard.press('Enter')
  await expect(editor(page)).toContainText('transforms:')
})

test('a line leads to its step by key, by menu and by its verdict', async ({ page }) => {
  const lost = `        - {fromFieldPath: metadata.namespace, toFieldPath: spec.forProvider.tags.owner}
        - {type: ToCompositeFieldPath, fromFieldPath: status.atProvider.arn, toFieldPath: spec.arn}
`
  await open(page, srcLink(stream(composition(PATCHES + lost), XR)))
  await expect(editor(page).locator('.verdict-overwritten')).toContainText('overwritten: by line 24')
  await expect(editor(page).locator('.verdict-discarded').first()).toContainText('discarded')
  await selectText(page, 'before-%s')
  await page.keyboard.press('ControlOrMeta+Enter')
  await expect(inspector(page)).toContainText('"before-orders"')
  await editor(page).getByText('spec.region', { exact: false }).first().click({ button: 'right' })
  await page.getByRole('menuitem', { name: 'Go to Step' }).click({ delay: 200 })
  await expect(inspector(page)).toContainText('spec.region → spec.forProvider.region')
  await editor(page).locator('.verdict', { hasText: '"shop"' }).click()
  await expect(inspector(page)).toContainText('metadata.namespace → spec.forProvider.tags.owner')
})
