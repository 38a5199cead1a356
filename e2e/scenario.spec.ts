import { expect } from '@playwright/test'
import { expectNoViolation } from './axe.ts'
import { editor, findings, open, results, selectText, showPane, srcLink, test } from './page.ts'
import { composition, PATCHES, stream, XR } from './workspaces.ts'

const BOTH = stream(composition(PATCHES), XR)

test('buttons write events and settings into the Scenario', async ({ page }) => {
  await open(page, srcLink(BOTH))
  await page.getByRole('button', { name: 'Add event' }).click()
  await page.getByRole('menuitem', { name: 'Change in the cloud…' }).click()
  await page.getByRole('button', { name: 'Add to the Scenario' }).click()
  await expect(editor(page)).toContainText('cloudPatch')

  const pane = await showPane(page, 'Reconcile')
  await expect(pane.getByRole('list', { name: 'Verdicts' }).getByRole('listitem')).toHaveText([/^settled/, /^settled/])
  await expect(pane.getByRole('button', { name: /^bucket, Round \d+: ~ update/ })).toHaveCount(1)

  await page.getByRole('button', { name: 'Scenario…' }).click()
  await page.getByRole('combobox', { name: /^schedule/ }).selectOption('observeFirst')
  await expect(editor(page)).toContainText('schedule: observeFirst')
  await page.getByRole('button', { name: /^Remove .*cloudPatch/ }).click()
  await expect(editor(page)).not.toContainText('cloudPatch')
})

test('a refused XR can go on as if it were accepted', async ({ page }) => {
  await open(page, './#example=network')
  await page.getByRole('tab', { name: 'xr.yaml' }).click()
  await selectText(page, '40')
  await page.keyboard.type('0.5')
  await expect(findings(page)).toContainText('xr.yaml:8')
  await findings(page)
    .getByRole('button', { name: /accepted/ })
    .last()
    .click()
  await expect(results(page).getByRole('option', { name: /^vpc VPC/ })).toBeVisible()
})

test('an edit that deletes a resource is loud', async ({ page }) => {
  await open(page, srcLink(BOTH))
  const pane = await showPane(page, 'What if')
  await page.getByRole('button', { name: 'Pin this world' }).click()
  await selectText(page, 'before')
  await page.keyboard.type('after')
  await expect(pane.locator('[data-mark=added]')).toContainText(['spec.forProvider.tags.owner: after-orders'])
  await selectText(page, '- name: bucket')
  await page.keyboard.type('- name: store')
  await expect(pane.getByRole('alert')).toContainText(/deletes 2 objects: bucket .* aws_s3_bucket/)
  await expectNoViolation(page, 'an edit that deletes')
})
