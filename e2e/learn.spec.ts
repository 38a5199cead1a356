import { expect, type Page } from '@playwright/test'
import { expectNoViolation } from './axe.ts'
import { clipboard, editor, findings, guide, inspector, open, results, selectText, test } from './page.ts'

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true })
const storedWorkspaces = (page: Page) =>
  page.evaluate(() => Object.keys(localStorage).filter((key) => key.startsWith('patchbay:workspace:')).length)

test('a lesson is finished with real keys, beside the user’s own work, and stays finished', async ({ page }) => {
  await open(page)
  await selectText(page, 'eu-west-1')
  await page.keyboard.type('eu-south-2')
  await expect(results(page)).toContainText('eu-south-2')

  await button(page, 'Course').click()
  await expect(page.getByRole('dialog')).toContainText('You have finished 0 of')
  await expectNoViolation(page, 'the course')
  await page.getByRole('link', { name: /Base and patch/ }).click()
  await expect(guide(page).getByRole('status')).toHaveText('not yet')

  await selectText(page, 'us-east-1')
  await page.keyboard.type('eu-west-1')
  await expect(guide(page)).toContainText('should be "ap-south-1". It is "eu-west-1".')
  await expect(guide(page).getByRole('status')).toHaveText('not yet')

  await button(page, 'Go to the line').click()
  await expect(page.locator('.monaco-editor.focused')).toBeVisible()
  await page.keyboard.press('End')
  await page.keyboard.press('Enter')
  await page.keyboard.press('Shift+Tab')
  await page.keyboard.type('- {fromFieldPath: spec.region, toFieldPath: spec.forProvider.region}')
  await expect(guide(page).getByRole('status')).toHaveText('goal met')
  await expectNoViolation(page, 'a lesson')

  await page.reload()
  await expect(guide(page).getByRole('status')).toHaveText('goal met')
  await button(page, 'Next lesson').click()
  await expect(guide(page)).toContainText('2. Field paths')
  await guide(page).getByText('Solution').click()
  await button(page, 'Put it in the editor').click()
  await expect(guide(page).getByRole('status')).toHaveText('goal met')
  await button(page, 'All lessons').click()
  await expect(page.getByRole('dialog')).toContainText('You have finished 2 of')
  await page.keyboard.press('Escape')

  await page.goBack()
  await page.goBack()
  await expect(results(page)).toContainText('eu-south-2')
  await expect(guide(page)).toBeHidden()
})

test('a story survives a reload, stores nothing until edited, and keeps edits from then to today', async ({ page }) => {
  await open(page)
  await button(page, 'Examples').click()
  await page.getByRole('link', { name: /Two spellings/ }).click()
  await button(page, 'Today').click()
  await expect(findings(page)).toContainText('Nothing to report.')
  await page.reload()
  await expect(guide(page)).toContainText('4 of 4')
  await editor(page).waitFor()
  expect(await storedWorkspaces(page)).toBe(0)
  await expectNoViolation(page, 'a story')

  await page.getByRole('tab', { name: 'resources.yaml' }).click()
  await selectText(page, '"6"')
  await page.keyboard.type('udp')
  await button(page, 'Then').click()
  await expect(results(page)).toContainText('"protocol": "udp"')
  await button(page, 'Next').click()
  await expect(guide(page)).toContainText('the run no longer has what this part describes')
  await page.reload()
  await expect(guide(page)).toContainText('2 of 4')
})

test('a patch opens in the lab, where a chain is built and copied', async ({ page }) => {
  await open(page, './#example=gcp-bucket')
  await inspector(page).getByRole('button', { name: 'Open in the transform lab' }).click()
  const written = page.getByRole('listitem', { name: 'Written to the target' }).getByRole('definition')
  await expect(written).toHaveText(['"NEARLINE" string', '"NEARLINE" string'])

  await page.getByRole('textbox', { name: 'Value' }).fill('1000')
  await expect(page.getByRole('listitem', { name: 'Transform 1' })).toContainText('type float64 is not supported')
  await button(page, 'Remove transform 1').click()
  for (const name of ['string Format', 'math Multiply']) {
    await button(page, 'Add a transform').click()
    await page.getByRole('menuitem', { name }).click()
  }
  await button(page, 'Move transform 2 up').click()
  await expect(written).toHaveText(['"1024000Mi" string', '"1.024e+06Mi" string'])
  await expectNoViolation(page, 'the lab')
  await button(page, 'Copy the YAML').click()
  expect(await clipboard(page)).toMatch(/^transforms:\n- type: math\n.*- type: string\n/s)
})
