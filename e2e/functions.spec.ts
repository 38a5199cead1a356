import { expect } from '@playwright/test'
import { expectNoViolation } from './axe.ts'
import { editor, findings, inspector, open, results, srcLink, test } from './page.ts'
import { composition, PATCHES, stream, template, XR } from './workspaces.ts'

test('a template shows each action’s value, its request and its rendered text', async ({ page }) => {
  await open(page, srcLink(stream(composition(template('{{ .observed.composite.resource.spec.region }}')), XR)))
  await editor(page).locator('.verdict', { hasText: 'eu-west-1' }).click()
  await expect(inspector(page)).toContainText('spec.region of Inbox orders: "eu-west-1"')
  await page.getByRole('tab', { name: 'Request' }).click()
  await expect(inspector(page)).toContainText('kind: GoTemplate')
  await page.getByRole('tab', { name: 'Response' }).click()
  await expect(inspector(page)).toContainText('where: eu-west-1')
  await page.getByRole('tab', { name: 'Rendered text' }).click()
  await expect(inspector(page).locator('[data-mark=linked]')).toHaveText('  where: eu-west-1')
})

test('a YAML error in rendered text points at both lines', async ({ page }) => {
  await open(page, srcLink(stream(composition(template('{{ "a: b" }}')), XR)))
  await expect(findings(page)).toContainText('input.yaml:22')
  await findings(page).locator('.finding-message').first().click()
  await expect(inspector(page).locator('[data-mark=faulty]')).toHaveText('  where: a: b')
  await expectNoViolation(page, 'rendered text')
})

test('a function that cannot run says so, and takes pasted output', async ({ page }) => {
  const kcl = '  mode: Pipeline\n  pipeline:\n  - step: kcl\n    functionRef: {name: function-kcl}\n'
  await open(page, srcLink(stream(composition(kcl), XR)))
  await page.getByRole('button', { name: '1 step not run' }).click()
  await expect(inspector(page)).toContainText('not run')
  await page.getByRole('button', { name: 'Supply its output…' }).click()
  await expect(page.getByRole('dialog')).toContainText('crossplane composition render xr.yaml composition.yaml')
  await expectNoViolation(page, 'the supply of output')
  const bucket = `apiVersion: s3.aws.m.upbound.io/v1beta1
kind: Bucket
metadata:
  annotations: {crossplane.io/composition-resource-name: bucket}
spec: {forProvider: {region: us-east-2}}
`
  await page.getByLabel('What the command printed').fill(stream(XR, bucket))
  await page.getByRole('button', { name: 'Use this output' }).click()
  await expect(inspector(page)).toContainText('supplied')
  await page.getByRole('button', { name: 'Last step', exact: true }).click()
  await expect(results(page).getByRole('option', { name: /^bucket Bucket/ })).toHaveText(/ReadySynced$/)
})

test('spec.resources converts to a pipeline in one click', async ({ page }) => {
  const native = PATCHES.slice(PATCHES.indexOf('      resources:')).replaceAll(/^ {4}/gm, '').replace('.m.', '.')
  await open(page, srcLink(stream(composition(native), XR.replace(', namespace: shop', ''))))
  await page.getByRole('button', { name: 'Convert to a pipeline' }).click()
  await expect(page.getByRole('dialog')).toContainText('give the same resources')
  await expectNoViolation(page, 'the report of a conversion')
  await page.keyboard.press('Escape')
  await expect(editor(page)).toContainText('function-patch-and-transform')
  await expect(results(page)).toContainText('owner: before-orders')
})

test('with several XRs and Compositions, there is a picker for each', async ({ page }) => {
  const other = composition(PATCHES.replace('before', 'other'), 'other')
  await open(page, srcLink(stream(composition(PATCHES), other, XR, XR.replace('orders', 'returns'))))
  await expect(editor(page)).toContainText('applied "before-')
  await page.getByRole('combobox', { name: 'XR' }).selectOption('Inbox returns')
  await expect(editor(page)).toContainText('applied "before-returns"')
  await page.getByRole('combobox', { name: 'Composition' }).selectOption('other')
  await results(page)
    .getByRole('option', { name: /^bucket Bucket/ })
    .last()
    .click()
  await expect(results(page)).toContainText('owner: other-returns')
})
