import { expect, type Page } from '@playwright/test'
import { expectNoViolation } from './axe.ts'
import { editor, open, results, selectText, showPane, srcLink, test } from './page.ts'

const details = (page: Page) => page.locator('#details')
const chain = (page: Page) => page.getByRole('list', { name: 'Why this value' })

/** Presses ↓ in the focused document until a line is selected. */
async function arrowTo(page: Page, text: string) {
  const selected = results(page).locator('.code-line[aria-selected=true]')
  for (let presses = 0; presses < 80 && !(await selected.allTextContents()).join().includes(text); presses++) {
    await page.keyboard.press('ArrowDown')
  }
  await expect(selected).toContainText(text)
}

test('a field leads, by the keyboard, to its transform’s step and to the XR’s line', async ({ page }) => {
  await open(page)
  await page.getByRole('listbox', { name: 'vpc as YAML' }).focus()
  await arrowTo(page, 'cidrBlock')
  await expect(chain(page).getByRole('listitem')).toHaveText([
    /^Applied by Crossplane.*"10.40.0.0\/16" string/,
    /^FromCompositeFieldPath patch.*composition.yaml:30/,
    /^Transform: string.*"10.40.0.0\/16" string/,
    /40 float64/,
    /^Written in Network lab.*40 int64xr.yaml:8/,
  ])
  await expectNoViolation(page, 'the why-chain')

  await chain(page).getByRole('button').first().focus()
  for (const key of ['ArrowDown', 'ArrowDown', 'Enter']) await page.keyboard.press(key)
  await expect(results(page).locator('.resource-head')).toContainText('desired')
  await expect(page.getByRole('button', { name: 'Back to where you asked' })).toBeVisible()

  // The chain stays while its line is edited, and follows the edit.
  for (const key of ['End', 'Tab', 'Enter']) await page.keyboard.press(key)
  await expect(page.locator('.monaco-box .monaco-editor.focused')).toBeVisible()
  await expect(editor(page)).toContainText('octet: 40')
  await page.keyboard.type('1')
  await expect(chain(page)).toContainText('"10.140.0.0/16"')
})

test('a line lists what it affects, and a held resource says what it waits for', async ({ page }) => {
  await open(page)
  await page.getByRole('tab', { name: 'Line affects' }).click()
  await selectText(page, 'EU: eu-west-1')
  await page.keyboard.press('End')
  const affected = page.getByRole('list', { name: 'Affected fields' }).getByRole('listitem')
  await expect(affected.filter({ hasText: 'spec.forProvider.region' })).toHaveText([/^vpc/, /^subnet/])
  await expectNoViolation(page, 'what a line affects')
  await affected
    .filter({ hasText: 'cloud object of subnet' })
    .getByRole('button', { name: /^region/ })
    .click()
  await expect(page.getByRole('listbox', { name: 'Cloud object' })).toContainText('region: eu-west-1')
  await expect(results(page)).toContainText('modelled')
  await expect(chain(page)).toContainText('Sent to the cloud')

  await selectText(page, 'atProvider.id')
  await page.keyboard.type('atProvider.idd')
  await results(page).getByRole('button', { name: 'Why not Ready?' }).click()
  await expect(details(page).getByRole('listitem')).toHaveText([
    /^subnet is not created/,
    /holds the resource back/,
    /^Not set status.vpcId/,
    /^ToCompositeFieldPath patch waits/,
    /status.atProvider.idd of vpc/,
  ])
})

test('a cloud object that nothing manages can be read', async ({ page }) => {
  await open(
    page,
    srcLink(`apiVersion: patchbay/v1
kind: Scenario
cloud: [{type: aws_vpc, id: vpc-0123, attributes: {cidr_block: 10.9.0.0/16}}]
`),
  )
  await results(page).getByRole('option', { name: 'cidr_block: 10.9.0.0/16' }).click()
  await expect(results(page)).toContainText('No resource manages this cloud object')
  await expect(chain(page)).toContainText('Written in the Scenario')
  await expectNoViolation(page, 'a cloud object')
})

test('the graph follows the step, shares its selection and leaves the editor its keys', async ({ page }) => {
  await open(page)
  const nodes = (await showPane(page, 'Graph')).locator('.graph-node')
  await expect(nodes).toHaveText([/lab.*✓ Ready/, /vpc.*✓ Ready/, /subnet.*✓ Ready/])
  await expect(results(page).locator('.react-flow__edge')).toHaveCount(4)
  await nodes.first().focus()
  await page.keyboard.press('End')
  await expect(nodes.last()).toBeFocused()
  await expect(page.getByRole('group', { name: 'Edges of subnet' })).toContainText('reads from vpc (status.vpcId)')
  await expectNoViolation(page, 'the graph')
  await page.keyboard.press('Enter')
  await expect(page.getByRole('listbox', { name: 'subnet as YAML' })).toBeVisible()

  await showPane(page, 'Graph')
  await selectText(page, 'fromFieldPath: status.vpcId')
  await page.keyboard.type('fromFieldPath: status.other')
  await expect(editor(page)).toContainText('fromFieldPath: status.other')
  await expect(nodes.last()).toContainText('not created')
  await page.getByRole('button', { name: 'First step' }).click()
  await expect(nodes.nth(1)).toContainText('absent')
})
