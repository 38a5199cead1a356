import { expect, type Page } from '@playwright/test'
import { expectNoViolation } from './axe.ts'
import { readFile } from 'node:fs/promises'
import { clipboard, open, results, showPane, srcLink, test } from './page.ts'

const DATABASE = `apiVersion: rds.aws.m.upbound.io/v1beta1
kind: Instance
metadata: {name: orders, namespace: shop}
spec:
  forProvider:
    region: eu-west-1
    engine: postgres
    instanceClass: db.t4g.micro
    username: app
    passwordSecretRef: {name: login, key: password}
---
apiVersion: v1
kind: Secret
metadata: {name: login, namespace: shop}
stringData: {password: open-sesame}
`

const MOVED_SUBNET = `apiVersion: ec2.aws.m.upbound.io/v1beta1
kind: Subnet
metadata: {name: web, namespace: shop}
spec:
  forProvider: {region: eu-west-1, vpcId: vpc-1, cidrBlock: 10.0.1.0/24, tags: {tier: web}}
---
apiVersion: patchbay/v1
kind: Scenario
events:
- patch:
    target: {kind: Subnet, name: web, namespace: shop}
    merge: {spec: {forProvider: {cidrBlock: 10.0.2.0/24, tags: {team: shop}}}}
`

const lines = (page: Page, name: string) => page.getByRole('listbox', { name, exact: true })

test('the config masks secrets, links to the spec, and can be copied and saved', async ({ page }) => {
  await open(page, srcLink(DATABASE))
  await showPane(page, 'Terraform')
  const config = lines(page, 'main.tf.json')
  await expect(config).toContainText('"password": "(sensitive value)"')
  await expect(results(page)).toContainText('in-process and write no file')

  await config.getByRole('option', { name: 'instance_class' }).hover()
  await expect(lines(page, 'Managed resource').locator('[data-mark=linked]')).toHaveText('instanceClass: db.t4g.micro')
  await lines(page, 'Managed resource').getByRole('option', { name: 'passwordSecretRef' }).hover()
  await expect(config.locator('[data-mark=linked]')).toContainText('"password"')

  await page.getByRole('button', { name: 'Copy main.tf.json' }).click()
  expect(await clipboard(page)).not.toContain('open-sesame')
  await page.getByRole('tab', { name: 'State' }).click()
  await expect(lines(page, 'terraform.tfstate')).toContainText('"password": "(sensitive value)"')

  await page.getByRole('tab', { name: 'Config' }).click()
  await page.getByRole('button', { name: 'Reveal secrets' }).click()
  await expect(config).toContainText('open-sesame')
  const saved = page.waitForEvent('download')
  await page.getByRole('button', { name: 'Download main.tf.json' }).click()
  const file = JSON.parse(await readFile(await (await saved).path(), 'utf8'))
  expect(file.resource.aws_db_instance.orders).toMatchObject({ password: 'open-sesame', engine: 'postgres' })

  await results(page).getByRole('option', { name: 'login' }).first().click()
  await expect(results(page)).toContainText('Secret in v1 is not backed by Terraform')
})

test('the plan of each round is in Terraform’s notation', async ({ page }) => {
  await open(page, srcLink(MOVED_SUBNET))
  await showPane(page, 'Terraform')
  await page.getByRole('tab', { name: 'Plan' }).click()
  const plan = lines(page, 'plan.txt')
  await expect(plan).toContainText('-/+ resource "aws_subnet" "web"')
  await expect(plan).toContainText(/~ cidr_block\s+= "10.0.1.0\/24" -> "10.0.2.0\/24" # forces replacement/)
  await expectNoViolation(page, 'a plan')

  await page.getByRole('button', { name: 'Round 1: + create' }).click()
  await expect(plan).toContainText(/\+ arn\s+= \(known after apply\)/)
})
